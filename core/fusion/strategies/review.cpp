#include "core/fusion/agreement/approval.h"
#include "core/fusion/strategies/checkpoints.h"
#include "core/text/text.h"

namespace fusion {
namespace {

/// The draft of a tool loop is the turn's first edit, or its final answer if it makes none.
bool deservesReview(const Reply& reply) {
    if (holds<ToolCall>(reply.parts))
        return holdsEdit(reply);
    return reply.stopReason != StopReason::Refusal && !isEmpty(reply);
}

Step weighReviews(const RoundResult& drafted, const RoundResult& reviews) {
    Step step{outcomeOf(drafted)};
    if (reviews.answers.empty() && reviews.asked > 0)
        return step.degrade(Text::tr("No reviewer answered, so the draft went out as it was."));

    RoundResult objections{RoundKind::Review, reviews.asked};
    for (const SeatAnswer& answer : reviews.answers) {
        const bool approved = approves(answer.text());
        step.notes.emplace_back(event::Weighed{answer.seat, approved ? Stance::Approves : Stance::Objects});
        if (!approved)
            objections.answers.push_back(answer);
    }
    // The revision is held, so that the draft can still go out if it breaks off.
    if (!objections.answers.empty()) {
        step.action = AskActingModel{.held = true,
                                     .advice = std::move(objections),
                                     .occasion = aboutDraft("judge", drafted.answers.front().reply)};
    }
    return step;
}

} // namespace

/// The acting model goes first. The workers review its draft, and it revises only if one of them objects.
Step strategies::review(const Situation& now) {
    const bool reviewDue = now.turn ? !now.turn->edited : now.humanTurn;
    if (!reviewDue || failuresNeedAdvice(now))
        return solo(now);
    if (now.rounds.empty())
        return {AskActingModel{RoundKind::Draft, true}};

    const RoundResult& last = now.rounds.back();
    if (last.kind == RoundKind::Review)
        return weighReviews(now.rounds.front(), last);
    if (last.kind != RoundKind::Draft || last.answers.empty() || !deservesReview(last.answers.front().reply))
        return deliverAnswerOrDraft(now);

    const Reply& draft = last.answers.front().reply;
    return {AskWorkers{.kind = RoundKind::Review,
                       .checkpoint = holdsEdit(draft) ? RouteRule::BeforeEdit : RouteRule::BeforeAnswer,
                       .subject = withTask(now, aboutDraft("reviewer", draft))}};
}

} // namespace fusion
