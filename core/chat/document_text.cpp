#include "core/chat/document_text.h"

#include "core/text/strings.h"
#include "core/text/text.h"

#include <QRegularExpression>
#include <QTextStream>

#include <poppler-qt6.h>

#include <mutex>

namespace fusion {
namespace {

constexpr int mostPdfPages = 2000;
constexpr std::size_t mostPdfTextMb = 32;

std::expected<DocumentText, std::string> readPdfText(const QByteArray& bytes) {
    // Poppler's documents share its global parameters.
    static std::mutex poppler;
    const std::lock_guard guard(poppler);
    Poppler::setDebugErrorFunction([](const QString&, const QVariant&) {}, {});
    const std::unique_ptr<Poppler::Document> pdf = Poppler::Document::loadFromData(bytes);
    if (pdf && pdf->isLocked())
        return std::unexpected(Text::tr("is a PDF with a password. Save a copy without one."));
    if (!pdf || pdf->numPages() <= 0)
        return std::unexpected(Text::tr("is a damaged PDF, and cannot be read."));
    if (pdf->numPages() > mostPdfPages)
        return std::unexpected(Text::tr("has more than %1 pages. Split it.").arg(mostPdfPages));

    // Columns stay apart, but not by the width of the paper.
    static const QRegularExpression gap(" {3,}");
    DocumentText text{.paged = true};
    std::size_t size = 0;
    for (int number = 0; number < pdf->numPages(); ++number) {
        const std::unique_ptr<Poppler::Page> page = pdf->page(number);
        const QString words = page ? page->text({}).remove(QChar::Null).replace(gap, "  ").trimmed() : QString();
        size += text.pages.emplace_back(words.toStdString()).size();
        if (size > mostPdfTextMb << 20)
            return std::unexpected(Text::tr("holds more than %1 MB of text. Split it.").arg(mostPdfTextMb));
    }
    if (size == 0)
        return std::unexpected(Text::tr("is a PDF with no text, as a scan is. Run it through OCR first."));
    return text;
}

} // namespace

std::optional<std::string> decodedText(const QByteArray& bytes) {
    QString text = QTextStream(bytes).readAll();
    if (text.contains(QChar::Null) || (text.contains(QChar::ReplacementCharacter) && !bytes.isValidUtf8()))
        return std::nullopt;
    return text.replace("\r\n", "\n").toStdString();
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

std::string DocumentText::whole() const {
    if (pages.size() == 1)
        return pages.front();
    std::string text;
    for (std::size_t index = 0; index < pages.size(); ++index)
        text += std::format("[page {}]\n{}\n", index + 1, pages[index]);
    return text;
}

std::string DocumentText::blankPagesNote() const {
    const auto blank = std::ranges::count(pages, "");
    return blank == 0 || !paged ? std::string()
                                : Text::tr("has no text on %1 of its %2 pages. If they are scans, they were not read.")
                                      .arg(blank, pages.size());
}

std::expected<DocumentText, std::string> readDocumentText(const QByteArray& bytes) {
    if (isPdf(bytes))
        return readPdfText(bytes);
    std::optional<std::string> text = decodedText(bytes);
    if (!text)
        return std::unexpected(Text::tr("is not a PDF, and %1").arg(notTextFault()));
    if (trimmed(*text).empty())
        return std::unexpected(Text::tr("must not be empty."));
    return DocumentText{.pages = {std::move(*text)}};
}

} // namespace fusion
