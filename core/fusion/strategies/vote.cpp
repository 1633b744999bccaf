#include "core/fusion/strategies/vote_tally.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QRegularExpression>

#include <format>

namespace fusion {
namespace {

std::string ballotPaper(const VoteTally& tally) {
    std::string text(trimmed(resourceText("prompts/judge_pick.md")));
    for (int number = 1; const VoteTally::Ballot& ballot : tally.ballots()) {
        text += std::format("\n\n<reply number=\"{}\">\n{}\n</reply>", number++,
                            withTagsEscaped(writtenOut(ballot.answer->reply), R"(/?\s*reply\b)"));
    }
    return text;
}

/// By the number after the last "Best:", or by one that is all of the text.
const VoteTally::Ballot* pickedBallot(const VoteTally& tally, const RoundResult& pick) {
    static const QRegularExpression choice(
        R"((?si)\A(?:.*(?:best|最佳)\W*(?:reply\W*)?|\W*(?:reply\W*)?(?=\d\W*\z))(\d)(?!\d))");
    constexpr std::size_t endBytes = 2000;
    const QString text = pick.answers.empty() ? QString() : toQString(lastBytes(pick.answers.front().text(), endBytes));
    const std::size_t number = choice.match(text).captured(1).toUInt();
    return number >= 1 && number <= tally.ballots().size() ? &tally.ballots()[number - 1] : nullptr;
}

Step withoutMajority(const Situation& now, const VoteTally& tally) {
    const RoundResult& last = now.rounds.back();
    const bool hasChoice = tally.ballots().size() > 1;
    if (hasChoice && !now.panel.judge.empty() && last.kind != RoundKind::Pick)
        return {AskWorkers{.kind = RoundKind::Pick, .subject = ballotPaper(tally)}};

    const VoteTally::Ballot* picked = last.kind == RoundKind::Pick ? pickedBallot(tally, last) : nullptr;
    Step step = tally.deliver(picked ? *picked : tally.best());
    if (last.kind == RoundKind::Pick && !picked)
        step.notes.emplace_back(event::Warned{Text::tr("The judge picked no reply, so the first one stands.")});
    if (!hasChoice && tally.asked() > 1)
        step.degrade(Text::tr("Only one worker answered, so nothing confirms its reply."));
    return step;
}

} // namespace

/// Two workers answer, and one more at a time until an answer has the majority. Without one, the judge picks.
Step strategies::vote(const Situation& now) {
    if (!now.humanTurn)
        return solo(now);
    if (now.rounds.empty())
        return {AskWorkers{.kind = RoundKind::Vote, .count = 2}};

    const RoundResult& last = now.rounds.back();
    const VoteTally tally(now);
    const std::size_t answered = tally.ballots().size();
    // More prose could agree with nothing either.
    const bool mayAskMore = last.kind == RoundKind::Vote && last.asked > 0 &&
                            tally.asked() < now.panel.workers.size() && (answered < 2 || !tally.allProse());
    if (const auto* leader = tally.leader(); leader && (2 * tally.supportOf(*leader) > answered || !mayAskMore))
        return tally.deliver(*leader);
    if (mayAskMore)
        return {AskWorkers{.kind = RoundKind::Vote, .first = tally.asked(), .count = answered == 0 ? 2U : 1U}};
    if (answered > 0)
        return withoutMajority(now, tally);

    if (last.kind == RoundKind::Answer)
        return {outcomeOf(last)};
    if (now.panel.judge.empty())
        return {outcomeOf(now.rounds.front())};
    return Step{.action = AskActingModel{}, .agreement = Agreement{0, static_cast<int>(tally.asked())}}.degrade(
        Text::tr("No worker answered, so the judge's model answered alone."));
}

} // namespace fusion
