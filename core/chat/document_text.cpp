#include "core/chat/document_text.h"

#include "core/chat/document_reader.h"
#include "core/text/text.h"

#include <QStringDecoder>

#include <algorithm>
#include <format>

namespace fusion {
namespace {

bool isZipArchive(QByteArrayView bytes) {
    return bytes.startsWith("PK\x03\x04");
}

struct Decoded {
    QString text;
    qsizetype strays = 0; ///< Bytes that are no character, or are NUL.
};

Decoded decoded(const QByteArray& bytes) {
    QStringDecoder decoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8),
                           QStringConverter::Flag::Stateless);
    QString text = decoder(bytes);
    const qsizetype strays =
        text.count(QChar::Null) + (decoder.hasError() ? text.count(QChar::ReplacementCharacter) : 0);
    text.replace(QChar::Null, QChar::ReplacementCharacter).replace("\r\n", "\n").replace('\r', '\n');
    return {std::move(text), strays};
}

} // namespace

std::optional<std::string> decodedText(const QByteArray& bytes) {
    const Decoded read = decoded(bytes);
    return read.strays == 0 ? std::optional(read.text.toStdString()) : std::nullopt;
}

std::string notTextFault() {
    return Text::tr("is not text in UTF-8, or in UTF-16 with a byte-order mark. Save it as UTF-8.");
}

bool isPdf(QByteArrayView bytes) {
    return bytes.trimmed().startsWith("%PDF-");
}

std::string imageMediaType(QByteArrayView bytes) {
    if (bytes.startsWith("\x89PNG\r\n"))
        return "image/png";
    if (bytes.startsWith("\xFF\xD8\xFF"))
        return "image/jpeg";
    if (bytes.startsWith("GIF87a") || bytes.startsWith("GIF89a"))
        return "image/gif";
    return bytes.startsWith("RIFF") && bytes.mid(8).startsWith("WEBP") ? "image/webp" : "";
}

std::expected<std::string, std::string> documentMediaType(const QByteArray& bytes) {
    if (isPdf(bytes))
        return "application/pdf";
    if (isZipArchive(bytes))
        return "application/vnd.openxmlformats-officedocument.wordprocessingml.document";
    return readDocumentText(bytes).transform([](const DocumentText&) { return std::string("text/plain"); });
}

std::string DocumentText::whole() const {
    if (pages.size() == 1)
        return pages.front();
    std::string text;
    for (std::size_t index = 0; index < pages.size(); ++index)
        text += std::format("[page {}]\n{}\n", index + 1, pages[index]);
    return text;
}

std::expected<DocumentText, std::string> readPlainText(const QByteArray& bytes) {
    const auto [text, strays] = decoded(bytes);
    // With more than this, what is left would not be the text.
    if (strays > 2 && strays * 10 > text.size())
        return std::unexpected(notTextFault());
    DocumentText read{.pages = {text.toStdString()}};
    if (strays > 0) {
        const qsizetype line = QStringView(text).left(text.indexOf(QChar::ReplacementCharacter)).count(u'\n') + 1;
        read.warning = Text::tr("has bytes that are not UTF-8 text, which were replaced: %1 in all, the first on line "
                                "%2. Save it as UTF-8 to keep them.")
                           .arg(strays, line);
    }
    return read;
}

std::expected<DocumentText, std::string> readDocumentText(const QByteArray& bytes, const ProcessLimits& limits) {
    if (isPdf(bytes) || isZipArchive(bytes))
        return readInChildProcess(bytes, limits);
    if (bytes.startsWith("\xD0\xCF\x11\xE0")) {
        return std::unexpected(Text::tr(
            "is an Office file in the old format, or one with a password. Save it as a plain .docx or a PDF."));
    }
    return readPlainText(bytes).transform_error(
        [](const std::string& fault) { return Text::tr("is not a PDF or a .docx, and %1").arg(fault); });
}

} // namespace fusion
