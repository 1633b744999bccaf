#pragma once

#include "core/fusion/judge/judge.h"
#include "core/fusion/memory/conversation.h"
#include "core/fusion/round_call.h"
#include "core/fusion/run_plan.h"

namespace fusion {

/// The acting model's round: it turns the workers' answers into advice, and has the model write the reply.
class ActingRound : public RoundCall {
    Q_OBJECT

public:
    /// All but the step and the request must outlive it.
    ActingRound(RunContext& context, const RunPlan& plan, const Conversation& conversation, const Turn& turn,
                AskActingModel step, Request request);

    void start() override;
    RoundResult stop(const std::optional<Error>& failure) override;

private:
    void advise(std::optional<JudgeMode> mode);
    void callJudge(AnswerForm form);

    RunContext& context_;
    const RunPlan& plan_;
    const Conversation& conversation_;
    const Turn& turn_;
    AskActingModel step_;
    Request request_;
    Advice advice_;
    std::unique_ptr<Judge> judge_;
    bool stopped_ = false;
};

} // namespace fusion
