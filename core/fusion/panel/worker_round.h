#pragma once

#include "core/fusion/memory/conversation.h"
#include "core/fusion/panel/worker.h"
#include "core/fusion/round_call.h"
#include "core/fusion/run_plan.h"

namespace fusion {

/// Workers answering at once. Advisers get a masked transcript, and voters the client's own request.
class WorkerRound : public RoundCall {
    Q_OBJECT

public:
    /// The context and the conversation must outlive it.
    WorkerRound(RunContext& context, const RunPlan& plan, const Conversation& conversation, const Turn& turn,
                const AskWorkers& step, Request request);

    void start() override;
    void cutOff() override;
    RoundResult stop(const std::optional<Error>& failure) override;
    /// Keeps the answers of a run that failed, so that the client's retry does not pay for them again.
    void settle(bool succeeded) override;

private:
    bool reuseKeptAnswers();
    void seatModelsThatHoldTheQuestion();
    void callWorkers();
    SeatCall::Briefing brief(const SeatSpec& seat, const ModelInfo& model) const;
    void takeAnswer();
    std::size_t answersNeeded() const;
    RoundResult result() const;

    RunContext& context_;
    const Conversation& conversation_;
    RoundKind kind_;
    std::vector<SeatedModel> seats_;
    TimeLimits limits_;
    Request request_;
    std::string questionKey_;
    std::vector<std::unique_ptr<Worker>> workers_;
    Alarm timeForJudge_;
    bool hurried_ = false;
    bool stopped_ = false;
};

} // namespace fusion
