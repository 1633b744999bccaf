#include "core/fusion/strategies/vote_tally.h"
#include "core/text/text.h"

namespace fusion {

/// Cheap workers answer. If they all agree, that is the reply. Otherwise the judge's model answers alone.
Step strategies::cascade(const Situation& now) {
    if (!now.humanTurn)
        return solo(now);
    if (now.rounds.empty())
        return {AskWorkers{RoundKind::Vote}};

    const RoundResult& last = now.rounds.back();
    const VoteTally tally(now);
    const Agreement none{0, static_cast<int>(tally.asked())};
    if (last.kind == RoundKind::Vote) {
        if (const auto* leader = tally.leader(); leader && tally.supportOf(*leader) == tally.ballots().size())
            return tally.deliver(*leader);
        // The agreement goes out before the reply, so a reply that might match a worker's is held until it is whole.
        return {AskActingModel{.held = !tally.allProse()}, {}, none};
    }

    const Deliver judged = outcomeOf(last);
    const bool answered = judged.answer && !isEmpty(judged.answer->reply);
    if (answered && !tally.allProse())
        return tally.deliver(VoteTally::ballotOf(*judged.answer, now));
    if (answered || now.clientHasText || tally.ballots().empty())
        return {judged, {}, none};
    return tally.deliver(tally.best())
        .degrade(Text::tr("The workers did not agree and the judge failed, so a worker's reply went out. %1")
                     .arg(judged.answer ? "" : judged.answer.error().message));
}

} // namespace fusion
