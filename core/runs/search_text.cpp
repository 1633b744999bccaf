#include "core/runs/search_text.h"

#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {

std::string foldedForSearch(std::string_view text) {
    // Qt folds slowly, and most text has nothing beyond ASCII.
    const std::string lower = lowered(text);
    if (std::ranges::all_of(lower, [](unsigned char byte) { return byte < 0x80; }))
        return QByteArray(lower).simplified().toStdString();
    return toQString(lower).normalized(QString::NormalizationForm_KC).toCaseFolded().simplified().toStdString();
}

std::string searchTextOf(const Run& run) {
    constexpr std::size_t questionBytes = 2000;
    constexpr std::size_t partBytes = 500;
    std::string text = run.id;
    const auto add = [&](std::string_view part) { text.append(" ").append(firstBytes(part, partBytes)); };
    text.append(" ").append(firstBytes(run.origin.question, questionBytes));
    add(run.answer);
    add(run.origin.project);
    if (run.error)
        add(run.error->message);
    for (const auto& [name, seat] : run.seats) {
        add(seat.model);
        if (seat.stance == Stance::Objects)
            add(seat.text);
    }
    for (const RecordedToolCall& call : run.toolCalls)
        add(call.name + ' ' + call.arguments);
    for (const RecordedToolResult& result : run.toolResults) {
        add(result.text);
        // A compiler or a test says last what went wrong.
        if (result.failed && result.text.size() > partBytes)
            add(lastBytes(result.text, partBytes));
    }
    return foldedForSearch(text);
}

} // namespace fusion
