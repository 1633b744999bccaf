#pragma once

#include "core/eval/arms.h"
#include "core/eval/journal.h"

#include <deque>

namespace fusion {

struct SpendingLimits {
    double dollars = 5;
    std::optional<int> calls;
    int atOnce = 4;
};

/// What the journal has under a key that starts with this one, unless other models held the arm's seats then.
std::optional<TrialOutcome> keptOutcome(const Journal& journal, const std::string& key, const Arm& arm);

/// An evaluation's paid calls: some at once, within the cap, and none that the journal already has.
/// The evaluation owns it.
class TrialQueue : public QObject {
    Q_OBJECT

public:
    struct Job {
        std::string key; ///< In the journal.
        const Arm* arm = nullptr;
        std::string system;
        std::string prompt;
        Estimate estimate;
        /// Gives whether the outcome is good enough to stand when the evaluation is resumed.
        std::function<bool(const TrialOutcome&)> take;
    };

    TrialQueue(TrialClient& client, Journal& journal, SpendingLimits limits);

    /// An urgent job goes before the others, so that tasks are finished rather than begun.
    void add(Job job, bool urgent = false);
    /// Starts the jobs that it can.
    void advance();
    /// Cancels the runs under way, and drops the rest.
    void clear();

    bool isIdle() const { return running_ == 0 && (waiting_.empty() || capped_); }
    bool isCapped() const { return capped_; }
    /// Why the gateway has stopped it, if it has.
    const std::string& refusal() const { return refusal_; }
    const Estimate& spent() const { return spent_; }

signals:
    void changed();
    /// The gateway cannot be used, or the journal cannot be written.
    void failed(const fusion::Error& error);

private:
    Estimate expectationFor(const Job& job) const;
    void run(Job job, Estimate expected, std::optional<double> maxDollars);
    void putBack(Job job, const std::string& reason, bool ranAlone);

    TrialClient& client_;
    Journal& journal_;
    SpendingLimits limits_;
    std::deque<Job> waiting_;
    /// Each arm's dearest run so far. None while its first is under way.
    std::map<const Arm*, std::optional<double>> dearest_;
    Estimate spent_;
    Estimate reserved_;
    int running_ = 0;
    bool capped_ = false;
    std::string refusal_;
};

} // namespace fusion
