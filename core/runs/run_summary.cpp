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
            .cost = run.cost()};
}

} // namespace fusion
