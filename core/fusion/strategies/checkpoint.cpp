#include "core/fusion/strategies/checkpoint.h"

#include "core/chat/tokens.h"
#include "core/fusion/turn/client_markers.h"
#include "core/fusion/turn/turn.h"
#include "core/text/strings.h"

#include <ranges>

namespace fusion {
namespace {

bool checkpointIsOn(CheckpointMode mode, Route route) {
    return route != Route::Direct &&
           (mode == CheckpointMode::Always || (mode == CheckpointMode::Critical && route == Route::Critical));
}

Checkpoint checkpointIn(const CheckpointState& turn, RouteRule rule) {
    return {rule, turn.route == Route::Critical ? Route::Critical : Route::Fast, turn.task};
}

int newestFailuresInARow(const Request& request) {
    int failures = 0;
    for (const Message& message : request.messages | std::views::reverse) {
        for (const Part& part : message.parts | std::views::reverse) {
            const auto* result = part.as<ToolResult>();
            if (result && !isFailure(*result))
                return failures;
            failures += result ? 1 : 0;
        }
        if (message.speaker == Speaker::User && humanTextOf(message))
            break;
    }
    return failures;
}

std::string checkpointPrompt(std::string_view reader, const Checkpoint& checkpoint) {
    const std::string text = resourceText(std::format("prompts/{}_{}.md", reader, nameOf(checkpoint.rule)));
    return std::string(trimmed(text)) + (checkpoint.heldCalls.empty() ? "" : "\n\n" + checkpoint.heldCalls);
}

} // namespace

bool reviewsNextEdit(const CheckpointState& turn, const PanelSettings& settings) {
    return !turn.edited && checkpointIsOn(settings.beforeEdit, turn.route);
}

bool holdsEdit(const Reply& reply) {
    return std::ranges::any_of(reply.parts,
                               [](const Part& part) { return part.as<ToolCall>() && isEdit(*part.as<ToolCall>()); });
}

Checkpoint checkpointBefore(const Reply& edit, const CheckpointState& turn) {
    constexpr std::int64_t longestCalls = 8000;
    std::vector<std::string> calls;
    for (const Part& part : edit.parts) {
        if (const auto* call = part.as<ToolCall>())
            calls.push_back(call->name + " " + call->arguments);
    }
    Checkpoint checkpoint = checkpointIn(turn, RouteRule::BeforeEdit);
    checkpoint.heldCalls = "<held_calls>\n" + shortened(joined(calls, "\n"), longestCalls) + "\n</held_calls>";
    return checkpoint;
}

std::optional<Checkpoint> checkpointAfterFailures(const Request& request, const CheckpointState& turn,
                                                  const PanelSettings& settings) {
    constexpr int failuresWorthALook = 3;
    if (turn.reviewedFailures || !checkpointIsOn(settings.afterFailures, turn.route) ||
        newestFailuresInARow(request) < failuresWorthALook)
        return std::nullopt;
    return checkpointIn(turn, RouteRule::AfterFailures);
}

Request putToPanel(Request request, const Checkpoint& checkpoint) {
    request.messages.push_back(textMessage(Speaker::User, "<task>\n" + checkpoint.task + "\n</task>\n\n" +
                                                              checkpointPrompt("worker", checkpoint)));
    return request;
}

std::string occasionOf(const Checkpoint& checkpoint) {
    return checkpointPrompt("judge", checkpoint);
}

} // namespace fusion
