#include "core/fusion/strategies/checkpoints.h"
#include "core/text/strings.h"

namespace fusion {

/// One model answers. In a tool loop, advisers look in at the checkpoints that the settings ask for.
Step strategies::solo(const Situation& now) {
    const auto afterFailures = [](const std::string& reader) {
        return std::string(trimmed(resourceText("prompts/" + reader + "_after_failures.md")));
    };
    if (now.rounds.empty()) {
        if (failuresNeedAdvice(now))
            return {
                AskWorkers{.checkpoint = RouteRule::AfterFailures, .subject = withTask(now, afterFailures("worker"))}};
        const bool held = now.turn && !now.turn->edited && isOn(now.settings.panel.beforeEdit, now.turn->route);
        return {AskActingModel{held ? RoundKind::Draft : RoundKind::Answer, held}};
    }

    const RoundResult& first = now.rounds.front();
    const Reply* draft =
        first.kind == RoundKind::Draft && !first.answers.empty() ? &first.answers.front().reply : nullptr;
    if (now.rounds.size() == 1 && draft && holdsEdit(*draft))
        return {
            AskWorkers{.checkpoint = RouteRule::BeforeEdit, .subject = withTask(now, aboutDraft("worker", *draft))}};
    if (now.rounds.back().kind == RoundKind::Advise)
        return answerWithAdvice(now, draft ? aboutDraft("judge", *draft) : afterFailures("judge"));
    return deliverAnswerOrDraft(now);
}

} // namespace fusion
