#include "core/runs/run_summary.h"

#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {
namespace {

std::string titleOf(const Run& run) {
    constexpr std::size_t titleBytes = 240;
    std::string source(firstBytes(trimmed(run.origin.question), titleBytes));
    if (run.origin.kind == RequestKind::SideJob)
        source = source.empty() ? run.origin.sideJob : run.origin.sideJob + ": " + source;
    if (source.empty()) {
        for (const RecordedToolCall& call : run.toolCalls)
            source.append(call.name).append(" ").append(firstBytes(call.arguments, titleBytes)).append(" ");
    }
    return toQString(firstBytes(source.empty() ? run.answer : source, titleBytes)).simplified().toStdString();
}

} // namespace

RunSummary summarise(const Run& run) {
    const Seat* acting = run.seat(run.actingSeat());
    const Usage usage = run.usage();
    return {.id = run.id,
            .turnId = run.origin.turnId,
            .kind = run.origin.kind,
            .startedAt = run.origin.startedAt,
            .duration = run.duration,
            .status = run.status,
            .route = run.route,
            .degraded = run.degraded,
            .title = titleOf(run),
            .model = acting ? acting->model : std::string(),
            .usage = {.input = usage.input, .cachedInput = usage.cachedInput, .output = usage.output},
            .cost = run.cost(),
            .project = run.origin.project,
            .conversationId = run.origin.conversationId,
            .client = run.origin.client,
            .keyName = run.origin.keyName,
            .sideJob = run.origin.sideJob,
            .outline = outlineOf(run)};
}

TurnSummary& TurnSummary::operator+=(const TurnSummary& part) {
    constexpr std::array byWeight{RunStatus::Succeeded, RunStatus::Cancelled, RunStatus::Interrupted, RunStatus::Failed,
                                  RunStatus::Running};
    status =
        std::ranges::max(status, part.status, {}, [&](RunStatus each) { return std::ranges::find(byWeight, each); });
    duration = std::max(duration, part.duration);
    laterSteps += part.laterSteps;
    usage += part.usage;
    cost += part.cost;
    failedTools += part.failedTools;
    panels += part.panels;
    changedEdits += part.changedEdits;
    return *this;
}

TurnSummary summariseTurn(const std::vector<RunSummary>& runs) {
    const RunSummary& first = runs.front();
    TurnSummary turn{.first = first, .laterSteps = static_cast<int>(runs.size()) - 1};
    for (const RunSummary& run : runs) {
        const std::optional<PanelOutline>& panel = run.outline.panel;
        turn += {.usage = run.usage,
                 .cost = run.cost,
                 .status = run.status,
                 .duration = run.startedAt + run.duration - first.startedAt,
                 .failedTools = run.outline.failedTools(),
                 .panels = panel ? 1 : 0,
                 .changedEdits = panel && panel->sawEdit && panel->changed ? 1 : 0};
    }
    return turn;
}

} // namespace fusion
