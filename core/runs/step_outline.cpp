#include "core/runs/step_outline.h"

#include "core/text/strings.h"

namespace fusion {
namespace {

constexpr std::size_t outlineBytes = 240;

std::string startOf(std::string_view text) {
    text = trimmed(text);
    return std::string(firstBytes(text, outlineBytes)) + (text.size() > outlineBytes ? "…" : "");
}

CallOutline outlineOf(const RecordedToolCall& call) {
    const ToolEffect effect = effectOf(call);
    CallOutline outline{call.id, call.name, effect.action, startOf(effect.subject), effect.edits};
    for (const FileChange& change : effect.changes) {
        outline.added += static_cast<int>(std::ranges::count(change.lines, DiffLine::Kind::Added, &DiffLine::kind));
        outline.removed += static_cast<int>(std::ranges::count(change.lines, DiffLine::Kind::Removed, &DiffLine::kind));
    }
    return outline;
}

std::vector<ToolEffect> editsAmong(const std::vector<RecordedToolCall>& calls) {
    std::vector<ToolEffect> edits;
    for (const RecordedToolCall& call : calls) {
        if (isEdit(call.name, call.arguments))
            edits.push_back(effectOf(call));
    }
    return edits;
}

std::optional<PanelOutline> panelOf(const Run& run) {
    if (!run.workersMet())
        return std::nullopt;
    PanelOutline panel{.afterFailures = run.decision && run.decision->rule == RouteRule::AfterFailures};
    for (const Round& round : run.rounds) {
        if (!round.hasWorkers())
            continue;
        panel.kind = round.kind;
        for (const std::string& name : round.seats) {
            const Seat* seat = run.seat(name);
            ++panel.asked;
            panel.answered += seat && seat->state == StageState::Done ? 1 : 0;
            panel.objections += seat && seat->stance == Stance::Objects ? 1 : 0;
        }
    }
    if (const Seat* held = heldReply(run)) {
        const std::vector<ToolEffect> edits = editsAmong(held->toolCalls);
        panel.sawDraft = true;
        panel.sawEdit = !edits.empty();
        panel.changed = run.status == RunStatus::Succeeded && held != run.seat(run.actingSeat()) &&
                        (edits != editsAmong(run.toolCalls) || (edits.empty() && held->text != run.answer));
    }
    return panel;
}

} // namespace

int StepOutline::failedTools() const {
    return static_cast<int>(std::ranges::count_if(results, &ResultOutline::failed));
}

StepOutline outlineOf(const Run& run) {
    StepOutline outline{
        .text = startOf(run.answer), .error = run.error ? startOf(run.error->message) : "", .panel = panelOf(run)};
    for (const RecordedToolResult& result : run.toolResults)
        outline.results.push_back({result.callId, result.failed});
    for (const RecordedToolCall& call : run.toolCalls)
        outline.calls.push_back(outlineOf(call));
    return outline;
}

const Seat* heldReply(const Run& run) {
    const auto draft = std::ranges::find(run.rounds, RoundKind::Draft, &Round::kind);
    return draft == run.rounds.end() || draft->seats.empty() || !run.workersMet() ? nullptr
                                                                                  : run.seat(draft->seats.front());
}

} // namespace fusion
