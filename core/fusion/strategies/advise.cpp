#include "core/fusion/strategies/checkpoints.h"

namespace fusion {

/// The workers advise in their roles, and the judge writes the reply.
Step strategies::advise(const Situation& now) {
    if (!now.humanTurn)
        return solo(now);
    if (now.rounds.empty())
        return {AskWorkers{}};
    if (now.rounds.back().kind == RoundKind::Advise)
        return answerWithAdvice(now);
    return {outcomeOf(now.rounds.back())};
}

} // namespace fusion
