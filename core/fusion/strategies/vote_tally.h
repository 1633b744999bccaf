#pragma once

#include "core/fusion/strategies/strategy.h"

namespace fusion {

ComparedAnswer comparedAnswerOf(const Reply& reply, const OutputFormat& format = {});

/// The workers' replies in the rounds of a vote or a cascade, compared by their final answers.
/// It refers to the situation's rounds.
class VoteTally {
public:
    struct Ballot : ComparedAnswer {
        const SeatAnswer* answer;
    };

    explicit VoteTally(const Situation& now);
    static Ballot ballotOf(const SeatAnswer& answer, const Situation& now);

    std::size_t asked() const { return asked_; }
    const std::vector<Ballot>& ballots() const { return ballots_; }
    bool allProse() const;
    /// How many ballots give this one's answer. A worker's own counts.
    std::size_t supportOf(const Ballot& ballot) const;
    /// The first of those with the most support that is whole and in the form asked for, if one is. There must be a
    /// ballot.
    const Ballot& best() const;
    /// That ballot, if at least two workers gave its answer and no other answer has as many.
    const Ballot* leader() const;

    /// Delivers this reply, and notes how each worker stands to it.
    Step deliver(const Ballot& winner) const;

private:
    bool wantsJson_;
    std::size_t asked_ = 0;
    std::vector<Ballot> ballots_;
};

} // namespace fusion
