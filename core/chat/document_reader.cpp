#include "core/chat/document_reader.h"

#include "core/text/text.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace fusion {
namespace {

std::string faultOf(const LimitedOutcome& outcome, const ProcessLimits& limits) {
    if (outcome.ending == LimitedOutcome::Ending::NotStarted) {
        return Text::tr("was not read, because fusion-gateway-desktop could not be started for that: %1. Install it "
                        "beside fusion-gateway.")
            .arg(QString::fromUtf8(outcome.output));
    }
    if (outcome.ending == LimitedOutcome::Ending::OutOfTime)
        return Text::tr("takes more than %1 s to read. Split it, or save it again.").arg(limits.processorTime.count());
    switch (static_cast<ParseFault>(outcome.status)) {
    case ParseFault::DamagedPdf: return Text::tr("is a damaged PDF, and cannot be read.");
    case ParseFault::LockedPdf: return Text::tr("is a PDF with a password. Save a copy without one.");
    case ParseFault::TooManyPages: return Text::tr("has more than %1 pages. Split it.").arg(mostPdfPages);
    case ParseFault::TooMuchText: return Text::tr("holds more than %1 MB of text. Split it.").arg(mostDocumentTextMb);
    case ParseFault::NoCharacterMaps:
        return Text::tr("has Chinese, Japanese or Korean text that needs the package poppler-data. Install it.");
    case ParseFault::DamagedArchive: return Text::tr("is a damaged .docx or archive, and cannot be read.");
    case ParseFault::NotWord:
        return Text::tr("is an archive, but not a Word document. Unpack it, or save it as a .docx, a PDF or CSV.");
    }
    return Text::tr("is damaged, or takes more than %1 MB of memory to read. Split it, or save it again.")
        .arg(limits.megabytes);
}

} // namespace

std::expected<DocumentText, std::string> readInChildProcess(const QByteArray& bytes, const ProcessLimits& limits) {
    const LimitedOutcome outcome = runLimited({toQString(documentReaderFlag)}, bytes, limits);
    if (outcome.ending != LimitedOutcome::Ending::Exited || outcome.status != 0)
        return std::unexpected(faultOf(outcome, limits));
    DocumentText text{.paged = isPdf(bytes)};
    for (const QByteArray& page : outcome.output.split('\0'))
        text.pages.push_back(page.toStdString());
    const auto blank = std::ranges::count(text.pages, "");
    if (blank == std::ssize(text.pages)) {
        return std::unexpected(text.paged ? Text::tr("is a PDF with no text, as a scan is. Run it through OCR first.")
                                          : Text::tr("is a Word document with no text. Pictures are not read."));
    }
    if (blank > 0) {
        text.warning = Text::tr("has no text on %1 of its %2 pages. If they are scans, they were not read.")
                           .arg(blank, text.pages.size());
    }
    return text;
}

} // namespace fusion
