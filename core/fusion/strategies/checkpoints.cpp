#include "core/fusion/strategies/checkpoints.h"

#include "core/fusion/turn/client_markers.h"
#include "core/fusion/turn/turn.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <format>

namespace fusion {
namespace {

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

bool hasDraft(const Situation& now) {
    return now.rounds.front().kind == RoundKind::Draft && !now.rounds.front().answers.empty();
}

} // namespace

bool holdsEdit(const Reply& reply) {
    return std::ranges::any_of(reply.parts,
                               [](const Part& part) { return part.as<ToolCall>() && isEdit(*part.as<ToolCall>()); });
}

bool failuresNeedAdvice(const Situation& now) {
    constexpr int failuresWorthALook = 3;
    return now.turn && !now.humanTurn && !now.turn->reviewedFailures &&
           isOn(now.settings.panel.afterFailures, now.turn->route) &&
           newestFailuresInARow(now.request) >= failuresWorthALook;
}

std::string aboutDraft(std::string_view reader, const Reply& draft) {
    const bool edits = holds<ToolCall>(draft.parts);
    const RouteRule rule = edits ? RouteRule::BeforeEdit : RouteRule::BeforeAnswer;
    return std::format("{0}\n\n<{1}>\n{2}\n</{1}>",
                       trimmed(resourceText(std::format("prompts/{}_{}.md", reader, nameOf(rule)))),
                       edits ? "held_calls" : "draft",
                       withTagsEscaped(writtenOut(draft), R"(/?\s*(?:held_calls|draft|panel_advice)\b)"));
}

std::string withTask(const Situation& now, const std::string& subject) {
    return now.turn && !now.turn->task.empty() ? "<task>\n" + now.turn->task + "\n</task>\n\n" + subject : subject;
}

Step answerWithAdvice(const Situation& now, std::string occasion) {
    const RoundResult& advice = now.rounds.back();
    const std::size_t needed = now.hurried ? 1 : std::min<std::size_t>(now.settings.panel.minWorkers, advice.asked);
    // A second answer is held too, so that the draft can still go out if that one breaks off.
    if (!advice.answers.empty() && advice.answers.size() >= needed)
        return {AskActingModel{.held = hasDraft(now), .advice = advice, .occasion = std::move(occasion)}};

    Step alone = hasDraft(now) ? Step{outcomeOf(now.rounds.front())} : Step{AskActingModel{}};
    if (advice.asked == 0)
        return alone;
    return alone.degrade(Text::tr("Too few workers answered (%1 of %2), so one model answered without advice.")
                             .arg(advice.answers.size(), advice.asked));
}

Step deliverAnswerOrDraft(const Situation& now) {
    const Deliver last = outcomeOf(now.rounds.back());
    if (!hasDraft(now) || now.rounds.size() == 1)
        return {last};
    Deliver draft = outcomeOf(now.rounds.front());
    const bool asWhole = last.answer && (isWhole(last.answer->reply) || !isWhole(draft.answer->reply));
    if (asWhole && !isEmpty(last.answer->reply))
        return {last};
    if (now.rounds.back().asked > 0)
        draft.answer->seat = draftSeat;
    return Step{draft}.degrade(Text::tr("The second answer failed, so the client got the first. %1")
                                   .arg(last.answer ? "" : last.answer.error().message));
}

} // namespace fusion
