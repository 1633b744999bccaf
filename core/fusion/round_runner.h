#pragma once

#include "core/fusion/memory/conversation.h"
#include "core/fusion/round_call.h"
#include "core/fusion/run_plan.h"

namespace fusion {

/// Carries out the rounds that a strategy asks for, one at a time, within the budget and the client's patience.
/// Its pipeline owns it, and all that it refers to.
class RoundRunner : public QObject {
    Q_OBJECT

public:
    RoundRunner(RunContext& context, RunPlan& plan, Conversation& conversation, const Turn& turn, Request& request);

    /// finished() follows, from inside the call if the round cannot take place.
    void run(const AskWorkers& step);
    /// Unless the reply is held, this is the last round, and it takes the request over.
    void run(const AskActingModel& step);

    const std::vector<RoundResult>& results() const { return results_; }
    bool isHurried() const { return hurried_; }

    /// Ends the workers' round with what they have written so far, and asks them no more.
    void hurry();
    /// Stops the round under way, with no signal, and frees what the rounds have reserved.
    void end(bool succeeded, const std::optional<Error>& failure);

signals:
    /// For the client.
    void delta(const fusion::Delta& delta);
    void finished();

private:
    void begin(std::unique_ptr<RoundCall> round);
    void conclude(RoundResult result);
    void giveUp();

    RunContext& context_;
    RunPlan& plan_;
    Conversation& conversation_;
    const Turn& turn_;
    Request& request_;
    std::vector<RoundResult> results_;
    std::vector<std::unique_ptr<RoundCall>> calls_;
    RoundCall* current_ = nullptr;
    Alarm deadline_;
    std::optional<Error> overdue_; ///< Set once the client's patience has run out.
    bool hurried_ = false;
    bool ended_ = false;
};

} // namespace fusion
