#include "core/fusion/pipeline.h"

#include "core/fusion/consultation.h"
#include "core/fusion/panel/seat_call.h"
#include "core/fusion/seating/model_wait.h"

// The stages of the window's diagram: client → router → assigner → the rounds that the strategy asks for → reply.
namespace fusion {

Pipeline::Pipeline(RunContext context, Request request, std::string client)
    : request_(std::move(request)), client_(std::move(client)), context_(std::move(context)),
      turn_(context_.consultation ? consultationTurn(request_) : turnOf(request_, *context_.settings)),
      conversation_(context_, request_, turn_), rounds_(context_, plan_, conversation_, turn_, request_) {
    context_.humanTurn = turn_.kind == RequestKind::HumanTurn;
    context_.counted = context_.humanTurn && !context_.trial;
    context_.streams = request_.stream;
    context_.conversationHash = conversationHash(request_, turn_.ids.conversation, *context_.settings);
    context_.report = [this](RunEvent::What what) {
        if (!ended_)
            emit happened({runId(), context_.age(), std::move(what)});
    };
    connect(&rounds_, &RoundRunner::delta, this, &Pipeline::send);
    connect(&rounds_, &RoundRunner::finished, this, &Pipeline::advance);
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
    if (std::exchange(announced_, true))
        return;
    context_.report(event::Started{conversation_.originOf(request_, client_)});
    if (std::vector<RecordedToolResult> results = newestToolResults(request_); !results.empty())
        context_.report(event::ToolsReturned{std::move(results)});
}

/// Router and assigner: choose the panel within the budget, and seat its models.
void Pipeline::plan() {
    Result<RunPlan> planned = context_.consultation ? planConsultation(context_, request_)
                                                    : planRun(context_, request_, turn_, conversation_);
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
    const Step step = context_.consultation
                          ? consultationStep(*context_.consultation, rounds_.results())
                          : nextStep({*context_.settings, *plan_.panel, request_, context_.humanTurn, checkpoints_,
                                      rounds_.results(), rounds_.isHurried(), bytesSent_ > 0 && context_.streams});
    agreement_ = step.agreement ? step.agreement : agreement_;
    std::ranges::for_each(step.notes, context_.report);
    if (ended_)
        return;
    if (const auto* workers = std::get_if<AskWorkers>(&step.action))
        rounds_.run(*workers);
    else if (const auto* acting = std::get_if<AskActingModel>(&step.action))
        rounds_.run(*acting);
    else
        deliver(std::get<Deliver>(step.action).answer);
}

/// Reply: remember what the next step needs, and answer the client.
void Pipeline::deliver(const Result<SeatAnswer>& answer) {
    if (!answer)
        return end(RunStatus::Failed, std::unexpected(answer.error()));
    std::optional<QFuture<bool>> saving = conversation_.remember(*answer, plan_.singleByName);
    context_.report(event::Decided{answer->seat, agreement_});
    Reply reply = answer->reply;
    if (answer->seat != role::single)
        std::erase_if(reply.parts, [](const Part& part) { return part.as<ReasoningPart>() != nullptr; });
    if ((bytesSent_ == 0 || rounds_.results().back().error) && !answer->text().empty()) {
        for (const Delta& piece : answerDeltas(reply))
            send(piece);
    }
    if (!context_.streams && bytesSent_ != answer->text().size())
        context_.report(event::AnswerWrote{answer->text(), true});
    for (RecordedToolCall& call : toolCallsOf(reply))
        context_.report(event::ToolCalled{std::move(call)});
    // A tool call is released only once the next step could go on after a restart.
    if (saving)
        saving->then(this, [this, reply](bool) { end(RunStatus::Succeeded, reply); });
    else
        end(RunStatus::Succeeded, reply);
}

void Pipeline::send(const Delta& piece) {
    if (piece.kind == Delta::Kind::Text) {
        bytesSent_ += piece.text.size();
        context_.report(event::AnswerWrote{piece.text});
    }
    if (!ended_)
        emit delta(piece);
}

void Pipeline::cancel(Error reason, RunStatus status) {
    announce();
    end(status, std::unexpected(std::move(reason)));
}

void Pipeline::end(RunStatus status, const Result<Reply>& result) {
    if (ended_)
        return;
    const std::optional<Error> error = result ? std::nullopt : std::optional(result.error());
    rounds_.end(result.has_value(), status == RunStatus::Failed ? error : std::nullopt);
    context_.report(event::Ended{status, error});
    ended_ = true;
    emit finished(result);
}

} // namespace fusion
