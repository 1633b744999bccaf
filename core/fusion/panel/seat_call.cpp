#include "core/fusion/panel/seat_call.h"

#include "core/text/text.h"
#include "core/upstream/calls/model_call.h"
#include "core/upstream/models/model_registry.h"

namespace fusion {

void applyRoleDefaults(Request& request, const RoleSpec& role) {
    if (!request.temperature)
        request.temperature = role.temperature;
    if (request.reasoningEffort.empty()) {
        request.reasoningEffort = role.effort;
        request.effortByRole = true;
    }
}

std::size_t conversationHash(const Request& request, std::string_view id, const Settings& settings) {
    if (std::ranges::all_of(settings.providers, [](const ProviderSettings& its) { return its.spareKeys.empty(); }))
        return 0;
    const auto first = std::ranges::find(request.messages, Speaker::User, &Message::speaker);
    const std::hash<std::string_view> hash;
    return id.empty() && first != request.messages.end() ? hash(textOf(first->parts)) : hash(id);
}

std::vector<RecordedToolCall> toolCallsOf(const Reply& reply) {
    std::vector<RecordedToolCall> calls;
    for (const Part& part : reply.parts) {
        if (const auto* call = part.as<ToolCall>())
            calls.push_back({call->name, call->arguments, call->id});
    }
    return calls;
}

SeatCall::SeatCall(RunContext& context, Plan plan) : context_(context), plan_(std::move(plan)) {
    context_.seated[seat()] = model().name;
}

SeatCall::~SeatCall() = default;

void SeatCall::start() {
    Briefing briefing = plan_.brief(model());
    text_.clear();
    hasOutput_ = false;
    retries_ = !hasReadySuccessor();
    context_.seated[seat()] = model().name;
    context_.report(event::SeatTaken{seat(), model().name, std::move(briefing.prompt)});

    call_ = std::make_unique<ModelCall>(context_.services.upstream, *context_.settings->provider(model().provider),
                                        model(), std::move(briefing.request),
                                        CallOptions{.purpose = context_.purposeOf(seat()),
                                                    .silenceTimeout = plan_.silenceTimeout,
                                                    .thinkingTimeout = plan_.thinkingTimeout,
                                                    .maxRetries = retries_ ? context_.settings->panel.maxRetries : 0,
                                                    .retryWithin = plan_.retryWithin,
                                                    .inputTokens = briefing.inputTokens,
                                                    .conversation = context_.conversationHash});
    connect(call_.get(), &ModelCall::queued, this, [this] { changeState(StageState::Waiting); });
    connect(call_.get(), &ModelCall::attemptStarted, this, [this] { changeState(StageState::Running); });
    connect(call_.get(), &ModelCall::retrying, this, [this] { changeState(StageState::Retrying); });
    connect(call_.get(), &ModelCall::delta, this, &SeatCall::write);
    connect(call_.get(), &ModelCall::keptAlive, this, &SeatCall::keptAlive);
    connect(call_.get(), &ModelCall::attemptEnded, this, [this](const Attempt& attempt) {
        lastUsage_ = attempt.usage;
        context_.report(event::AttemptEnded{seat(), attempt, attempt.cost});
    });
    connect(call_.get(), &ModelCall::finished, this, &SeatCall::conclude);
    call_->start();
}

void SeatCall::stop(StageState state, bool cutOff, const std::optional<Error>& error) {
    if (std::exchange(ended_, true))
        return;
    if (call_)
        call_->cancel();
    context_.report(event::SeatEnded{seat(), state, cutOff, error});
}

void SeatCall::changeState(StageState state) {
    context_.report(event::SeatChanged{seat(), state});
    emit queueChanged(state == StageState::Waiting);
}

void SeatCall::write(const Delta& piece) {
    hasOutput_ = true;
    if (piece.kind == Delta::Kind::Text)
        text_ += piece.text;
    const bool visible = piece.kind != Delta::Kind::ToolCall;
    context_.report(event::SeatWrote{seat(), visible ? piece.text : "", piece.kind == Delta::Kind::Reasoning});
    emit delta(piece);
}

void SeatCall::conclude(Result<Reply> result) {
    if (const auto fault = result ? plan_.findFault(*result) : std::nullopt)
        result = std::unexpected(*fault);
    if (!result && fallBack(result.error()))
        return;
    if (result) {
        for (const std::string& warning : result->warnings)
            context_.report(event::Warned{warning});
        if (std::vector<RecordedToolCall> calls = toolCallsOf(*result); !calls.empty())
            context_.report(event::SeatCalled{seat(), std::move(calls)});
        stop(StageState::Done, result->stopReason == StopReason::Length);
    } else {
        stop(StageState::Failed, false, result.error());
        // Clients recognise an overflow by its exact words, and a limit is no fault of the model's.
        if (Error& error = result.error();
            error.kind != ErrorKind::ContextOverflow && error.kind != ErrorKind::LimitReached)
            error.message = Text::tr("%1 (%2): %3").arg(roleTitle(seat()), model().name, error.message);
    }
    emit finished(result);
}

/// Along a role's own list the next model takes over at once, unless it is known to fare worse.
bool SeatCall::hasReadySuccessor() const {
    if (plan_.seat.role.models.size() < 2)
        return false;
    std::vector<std::string> used = failed_;
    used.push_back(model().name);
    const ModelList models = context_.services.registry.models();
    const auto next = Assigner(*models, *context_.settings, context_.needs).fallback(plan_.seat, used, {});
    return next && (next->health != Health::Unhealthy || model().health == Health::Unhealthy);
}

bool SeatCall::fallBack(const Error& error) {
    if (error.kind == ErrorKind::LimitReached || !plan_.mayFallBack(error))
        return false;
    failed_.push_back(model().name);
    if (!retries_ && error.retryable && context_.settings->panel.maxRetries > 0)
        unretried_.push_back(model());
    const ModelList models = context_.services.registry.models();
    std::optional<ModelInfo> next =
        Assigner(*models, *context_.settings, context_.needs).fallback(plan_.seat, failed_, context_.seatedWorkers());
    if (!next && !unretried_.empty()) {
        next = unretried_.front();
        unretried_.clear();
    }
    if (!next || !context_.settings->provider(next->provider))
        return false;
    context_.report(event::Warned{Text::tr("%1: %2 took over, because %3 failed. %4")
                                      .arg(roleTitle(seat()), next->name, model().name, error.message)});
    plan_.model = std::move(*next);
    start();
    return true;
}

} // namespace fusion
