#include "core/fusion/round_runner.h"

#include "core/fusion/judge/acting_round.h"
#include "core/fusion/panel/worker_round.h"
#include "core/text/text.h"

namespace fusion {

RoundRunner::RoundRunner(RunContext& context, RunPlan& plan, Conversation& conversation, const Turn& turn,
                         Request& request)
    : context_(context), plan_(plan), conversation_(conversation), turn_(turn), request_(request) {}

void RoundRunner::run(const AskWorkers& step) {
    if (step.checkpoint)
        conversation_.useCheckpoint(*step.checkpoint);
    if (!results_.empty() && (hurried_ || context_.timeLeft() <= 2 * timeKeptForJudge)) {
        context_.report(event::Warned{Text::tr("There was no time for another round.")});
        return conclude({step.kind});
    }
    if (!conveneWorkers(context_, request_, plan_, step))
        return conclude({step.kind});
    deadline_ = context_.services.clock.after(context_.timeLeft(), [this] { giveUp(); });
    begin(std::make_unique<WorkerRound>(context_, plan_, conversation_, turn_, step, request_));
}

void RoundRunner::run(const AskActingModel& step) {
    if (overdue_)
        return conclude({.kind = step.kind, .error = overdue_});
    begin(std::make_unique<ActingRound>(context_, plan_, conversation_, turn_, step,
                                        step.held ? request_ : std::move(request_)));
}

void RoundRunner::begin(std::unique_ptr<RoundCall> round) {
    // Whoever listens to the run's events may have cancelled it.
    if (ended_)
        return plan_.reservation.reset();
    current_ = calls_.emplace_back(std::move(round)).get();
    connect(current_, &RoundCall::delta, this, [this](const Delta& piece) {
        if (context_.streams)
            deadline_.reset();
        emit delta(piece);
    });
    connect(current_, &RoundCall::finished, this, &RoundRunner::conclude);
    current_->start();
}

void RoundRunner::conclude(RoundResult result) {
    current_ = nullptr;
    results_.push_back(std::move(result));
    if (!ended_)
        emit finished();
}

void RoundRunner::giveUp() {
    overdue_ = {ErrorKind::Timeout, 504,
                Text::tr("The panel and the judge took more than %1 s. Ask for a stream, or choose quicker models.")
                    .arg(context_.patience().count())};
    if (current_)
        conclude(current_->stop(overdue_));
}

void RoundRunner::hurry() {
    hurried_ = true;
    if (current_)
        current_->cutOff();
}

void RoundRunner::end(bool succeeded, const std::optional<Error>& failure) {
    ended_ = true;
    if (current_)
        std::exchange(current_, nullptr)->stop(failure);
    plan_.reservation.reset();
    for (const auto& call : calls_)
        call->settle(succeeded);
}

} // namespace fusion
