#include "core/fusion/strategies/vote_tally.h"

namespace fusion {
namespace {

bool sameAnswer(const VoteTally::Ballot& left, const VoteTally::Ballot& right) {
    return left.answer == right.answer || (!left.key.empty() && left.key == right.key);
}

} // namespace

ComparedAnswer comparedAnswerOf(const Reply& reply, const OutputFormat& format) {
    std::optional<FinalAnswer> final = finalAnswerOf(reply, format);
    std::string key = final ? final->key : wholeTextOf(reply).value_or(FinalAnswer()).key;
    return {std::move(final), std::move(key)};
}

VoteTally::Ballot VoteTally::ballotOf(const SeatAnswer& answer, const Situation& now) {
    return {answer.compared ? *answer.compared : comparedAnswerOf(answer.reply, now.request.format), &answer};
}

VoteTally::VoteTally(const Situation& now) : wantsJson_(now.request.format.kind != OutputFormat::Kind::Text) {
    for (const RoundResult& round : now.rounds) {
        if (round.kind != RoundKind::Vote)
            continue;
        asked_ += round.asked;
        for (const SeatAnswer& answer : round.answers)
            ballots_.push_back(ballotOf(answer, now));
    }
}

bool VoteTally::allProse() const {
    return std::ranges::none_of(ballots_, [](const Ballot& ballot) { return ballot.final.has_value(); });
}

std::size_t VoteTally::supportOf(const Ballot& ballot) const {
    return std::ranges::count_if(ballots_, [&](const Ballot& other) { return sameAnswer(ballot, other); });
}

const VoteTally::Ballot& VoteTally::best() const {
    return *std::ranges::max_element(ballots_, {}, [this](const Ballot& ballot) {
        const Reply& reply = ballot.answer->reply;
        const bool usable =
            isWhole(reply) && (!wantsJson_ || holds<ToolCall>(reply.parts) || parseJson(ballot.answer->text()));
        return std::pair(supportOf(ballot), usable);
    });
}

const VoteTally::Ballot* VoteTally::leader() const {
    if (ballots_.empty())
        return nullptr;
    const Ballot& first = best();
    const auto ties = [&](const Ballot& other) {
        return !sameAnswer(first, other) && supportOf(other) == supportOf(first);
    };
    return supportOf(first) < 2 || std::ranges::any_of(ballots_, ties) ? nullptr : &first;
}

Step VoteTally::deliver(const Ballot& winner) const {
    Step step{Deliver{*winner.answer}};
    step.agreement = {static_cast<int>(supportOf(winner)), static_cast<int>(asked_)};
    for (const Ballot& ballot : ballots_) {
        step.notes.emplace_back(event::Weighed{ballot.answer->seat,
                                               sameAnswer(winner, ballot) ? Stance::Agrees : Stance::Differs,
                                               ballot.final ? ballot.final->shown : ""});
    }
    return step;
}

} // namespace fusion
