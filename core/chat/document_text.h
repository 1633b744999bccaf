#pragma once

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

struct DocumentText {
    std::vector<std::string> pages; ///< A text file is one page.
    bool paged = false;

    /// With a line that names each page, if there are several.
    std::string whole() const;
    /// A sentence about the file if some of its pages have no text, as scanned ones have none.
    std::string blankPagesNote() const;
};

/// Of a PDF or a text file. The error is a sentence about the file. It can take seconds.
std::expected<DocumentText, std::string> readDocumentText(const QByteArray& bytes);

} // namespace fusion
