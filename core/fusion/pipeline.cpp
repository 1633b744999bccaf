#include "core/fusion/pipeline.h"

#include "core/fusion/judge/acting_round.h"
#include "core/fusion/panel/worker_round.h"
#include "core/fusion/seating/model_wait.h"
#include "core/text/text.h"

// The stages of the window's diagram: client → router → assigner → the rounds that the strategy asks for → reply.
namespace fusion {

Pipeline::Pipeline(RunContext context, Request request, std::string client)
    : request_(std::move(request)), client_(std::move(client)), context_(std::move(context)),
      turn_(readTurn(request_, context_.settings->router.scope)), conversation_(context_, request_, turn_) {
    context_.humanTurn = turn_.kind == RequestKind::HumanTurn;
    context_.counted = context_.humanTurn && !context_.trial;
    context_.streams = request_.stream;
    context_.report = [this](RunEvent::What what) {
        if (!ended_)
            emit happened({runId(), context_.age(), std::move(what)});
    };
}

/// Client: recall what earlier steps of the turn have left.
void Pipeline::start() {
    conversation_.recall(*this, [this] {
        announce();
        ModelRegistry& registry = context_.services.registry;
        if (registry.loading() && needsModelLists(request_.model, *context_.settings))
            return whenModelsAreKnown(registry, context_.services.clock, *this, [this] { plan(); });
        plan();
    });
}

void Pipeline::announce() {
    if (!std::exchange(announced_, true))
        context_.report(event::Started{conversation_.originOf(request_, client_)});
}

/// Router and assigner: choose the panel within the budget, and seat its models.
void Pipeline::plan() {
    Result<RunPlan> planned = planRun(context_, request_, turn_, conversation_);
    if (!planned)
        return end(RunStatus::Failed, std::unexpected(planned.error()));
    plan_ = std::move(*planned);
    if (context_.humanTurn)
        conversation_.beginTurn(plan_.turnRoute);
    checkpoints_ = plan_.allowsCheckpoints ? conversation_.checkpoints() : std::nullopt;
    reportPlan(context_, plan_);
    if (!plan_.seating)
        return end(RunStatus::Failed, std::unexpected(plan_.seating.error()));
    advance();
}

/// Rounds: the strategy says what comes next, until it delivers.
void Pipeline::advance() {
    const Step step =
        nextStep({*context_.settings, *plan_.panel, request_, context_.humanTurn, checkpoints_, rounds_, hurried_});
    agreement_ = step.agreement ? step.agreement : agreement_;
    std::ranges::for_each(step.notes, context_.report);
    if (!ended_)
        std::visit([this](const auto& action) { carryOut(action); }, step.action);
}

void Pipeline::carryOut(const AskWorkers& step) {
    if (step.checkpoint)
        conversation_.useCheckpoint(*step.checkpoint);
    if (!rounds_.empty() && (hurried_ || context_.timeLeft() <= 2 * timeKeptForJudge)) {
        context_.report(event::Warned{Text::tr("There was no time for another round.")});
        return conclude({step.kind});
    }
    if (!conveneWorkers(context_, request_, plan_, step.checkpoint))
        return conclude({step.kind});
    deadline_ = context_.services.clock.after(context_.timeLeft(), [this] { giveUp(); });
    begin(std::make_unique<WorkerRound>(context_, plan_, conversation_, turn_, step, request_));
}

void Pipeline::carryOut(const AskActingModel& step) {
    if (overdue_)
        return conclude({.kind = step.kind, .error = overdue_});
    begin(std::make_unique<ActingRound>(context_, plan_, conversation_, turn_, step,
                                        step.held ? request_ : std::move(request_)));
}

/// Reply: remember what the next step needs, and answer the client.
void Pipeline::carryOut(const Deliver& step) {
    const std::optional<Error>& failure = rounds_.back().error;
    if (!step.answer || (answerPassed_ && failure))
        return end(RunStatus::Failed, std::unexpected(step.answer ? *failure : step.answer.error()));
    std::optional<QFuture<bool>> saving = conversation_.remember(*step.answer, plan_.singleByName);
    context_.report(event::Decided{step.answer->seat, agreement_});
    Reply reply = step.answer->reply;
    if (step.answer->seat != role::single)
        std::erase_if(reply.parts, [](const Part& part) { return part.as<ReasoningPart>() != nullptr; });
    if (const std::string text = step.answer->text(); !answerPassed_ && !text.empty())
        send({Delta::Kind::Text, text});
    for (RecordedToolCall& call : toolCallsOf(reply))
        context_.report(event::ToolCalled{std::move(call)});
    // A tool call is released only once the next step could go on after a restart.
    if (saving)
        saving->then(this, [this, reply](bool) { end(RunStatus::Succeeded, reply); });
    else
        end(RunStatus::Succeeded, reply);
}

void Pipeline::begin(std::unique_ptr<RoundCall> round) {
    if (ended_)
        return;
    round_ = calls_.emplace_back(std::move(round)).get();
    connect(round_, &RoundCall::delta, this, &Pipeline::send);
    connect(round_, &RoundCall::finished, this, &Pipeline::conclude);
    round_->start();
}

void Pipeline::conclude(RoundResult result) {
    round_ = nullptr;
    rounds_.push_back(std::move(result));
    advance();
}

void Pipeline::send(const Delta& piece) {
    if (context_.streams)
        deadline_.reset();
    if (piece.kind == Delta::Kind::Text) {
        answerPassed_ = true;
        context_.report(event::AnswerWrote{piece.text});
    }
    if (!ended_)
        emit delta(piece);
}

void Pipeline::giveUp() {
    overdue_ = {ErrorKind::Timeout, 504,
                Text::tr("The panel and the judge took more than %1 s. Ask for a stream, or choose quicker models.")
                    .arg(context_.patience().count())};
    if (round_)
        conclude(round_->stop(overdue_));
}

void Pipeline::judgeNow() {
    hurried_ = true;
    if (round_)
        round_->cutOff();
}

void Pipeline::cancel(Error reason, RunStatus status) {
    announce();
    if (round_)
        std::exchange(round_, nullptr)->stop(status == RunStatus::Failed ? std::optional(reason) : std::nullopt);
    end(status, std::unexpected(std::move(reason)));
}

void Pipeline::end(RunStatus status, const Result<Reply>& result) {
    if (ended_)
        return;
    plan_.reservation.reset();
    for (const auto& call : calls_)
        call->settle(result.has_value());
    context_.report(event::Ended{status, result ? std::nullopt : std::optional(result.error())});
    ended_ = true;
    emit finished(result);
}

} // namespace fusion
