#pragma once

#include "core/platform/limited_process.h"

#include <QByteArray>

#include <expected>
#include <optional>
#include <string>
#include <vector>

namespace fusion {

/// Text as people save it: UTF-8, or UTF-16 with a byte-order mark, with any line ends. None if it is not that.
std::optional<std::string> decodedText(const QByteArray& bytes);

/// The sentence for bytes that decodedText() refuses.
std::string notTextFault();

bool isPdf(QByteArrayView bytes);

/// From the bytes themselves: PNG, JPEG, GIF or WebP. Empty for anything else.
std::string imageMediaType(QByteArrayView bytes);

/// From the bytes themselves, and without parsing them: that of a PDF, of a Word document or of plain text.
/// The error is a sentence about the file.
std::expected<std::string, std::string> documentMediaType(const QByteArray& bytes);

struct DocumentText {
    std::vector<std::string> pages; ///< A text file or a Word document is one page.
    bool paged = false;
    std::string warning; ///< A sentence about the file, if some of it could not be read.

    /// With a line that names each page, if there are several.
    std::string whole() const;
};

/// Like decodedText(), but a few stray bytes become U+FFFD, with a warning. The error is a sentence about the file.
std::expected<DocumentText, std::string> readPlainText(const QByteArray& bytes);

/// Of a PDF, a Word document or a text file. The error is a sentence about the file. It can take seconds: the first
/// two are parsed in a child process.
std::expected<DocumentText, std::string> readDocumentText(const QByteArray& bytes, const ProcessLimits& limits = {});

} // namespace fusion
