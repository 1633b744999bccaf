#include "core/agents/execution/dialogue.h"

#include "core/agents/contract/outputs.h"
#include "core/chat/tokens.h"
#include "core/fusion/dispatcher.h"
#include "core/protocol/provider_codec.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "core/upstream/models/model_registry.h"

namespace fusion {
namespace {

constexpr std::int64_t mostRecordedTokens = 25'000;

/// The request as a Chat Completions client would have sent it, for the run's folder.
std::string recordedBody(const Request& request) {
    const auto encoded = encodeRequest(request, {.id = request.model, .name = request.model}, {});
    return encoded ? encoded->body : std::string();
}

/// Relays and chat templates report a refused request as their own failure.
bool mayRefuseFormat(const Error& error) {
    return error.kind == ErrorKind::InvalidRequest || error.kind == ErrorKind::Provider;
}

OutputFormat formatFor(JsonMode mode, const std::vector<Slot>& outputs) {
    if (mode == JsonMode::Native)
        return {.kind = OutputFormat::Kind::JsonSchema, .name = "result", .schema = replySchema(outputs)};
    return {.kind = mode == JsonMode::JsonObject ? OutputFormat::Kind::JsonObject : OutputFormat::Kind::Text};
}

} // namespace

Dialogue::Dialogue(const AgentServices& services, const Contract& contract, std::vector<Message> prompt,
                   Governance& governance)
    : services_(services), binding_(contract.model), outputs_(contract.outputs), governance_(governance),
      // As a stream, since no client's patience limits the time to the whole reply.
      request_{.model = binding_.model,
               .messages = std::move(prompt),
               .maxTokens = binding_.maxTokens,
               .temperature = binding_.temperature,
               .stream = true} {}

void Dialogue::askWithTools(AgentStage stage, std::vector<Tool> tools, Done done) {
    request_.tools = std::move(tools);
    send(stage, std::move(done));
}

void Dialogue::askForResult(AgentStage stage, Done done) {
    if (!request_.tools.empty())
        request_.toolChoice.mode = ToolChoice::Mode::None;
    if (!repliesInJson(outputs_))
        return send(stage, std::move(done));
    if (!mode_)
        mode_ = strongestMode();
    request_.format = formatFor(*mode_, outputs_);
    governance_.jsonMode = mode_;
    send(stage, [this, stage, done = std::move(done)](const Result<void>& outcome) {
        if (outcome || mode_ == JsonMode::Prompt || run_.status != RunStatus::Failed ||
            !mayRefuseFormat(outcome.error()))
            return done(outcome);
        stepDown(outcome.error().message);
        askForResult(stage, done);
    });
}

JsonMode Dialogue::strongestMode() {
    if (std::ranges::all_of(outputs_, &Slot::isJson))
        return JsonMode::Native;
    governance_.warn(Text::tr("Native structured output was not used, because not every output is structured_json."));
    return JsonMode::JsonObject;
}

void Dialogue::stepDown(const std::string& reason) {
    if (mode_ == JsonMode::JsonObject) {
        governance_.warn(
            Text::tr("JSON mode (json_object) failed, so JSON was asked for in the prompt only. %1").arg(reason));
        mode_ = JsonMode::Prompt;
        return;
    }
    governance_.warn(Text::tr("Native structured output (json_schema) failed. %1").arg(reason));
    const json::value schema = replySchema(outputs_);
    const std::string_view type = stringAt(schema, "type");
    mode_ = type.empty() || type == "object" ? JsonMode::JsonObject : JsonMode::Prompt;
    if (mode_ == JsonMode::Prompt)
        governance_.warn(Text::tr("JSON mode (json_object) was not used, because the output is not an object."));
}

void Dialogue::addToolResults(std::vector<Part> results) {
    request_.messages.push_back({Speaker::Assistant, std::exchange(reply_.parts, {})});
    request_.messages.push_back({Speaker::User, std::move(results)});
}

void Dialogue::followUp(std::string text) {
    if (std::string said = textOf(reply_.parts); !trimmed(said).empty())
        request_.messages.push_back(textMessage(Speaker::Assistant, std::move(said)));
    request_.messages.push_back(textMessage(Speaker::User, std::move(text)));
    request_.model = actingModel_;
}

void Dialogue::cancel(const Error& reason, RunStatus status) {
    done_ = {};
    if (pipeline_)
        pipeline_->cancel(reason, status);
}

void Dialogue::send(AgentStage stage, Done done) {
    done_ = std::move(done);
    run_ = {};
    services_.dispatcher.submit({request_, recordedBody(request_), "agent"}, [&](Pipeline& pipeline) {
        pipeline_ = &pipeline;
        governance_.modelCalls.push_back(
            {.stage = stage, .runId = pipeline_->runId(), .requestedModel = request_.model, .jsonMode = mode_});
        connect(pipeline_, &Pipeline::happened, this, &Dialogue::observe);
        connect(pipeline_, &Pipeline::finished, this, &Dialogue::conclude);
    });
    emit progressed();
}

void Dialogue::observe(const RunEvent& event) {
    run_.apply(event);
    ModelUse& use = governance_.modelCalls.back();
    std::string downgrade;
    if (const auto* routed = event.as<event::Routed>()) {
        use.route = routed->route;
        downgrade = routed->downgradeReason;
    } else if (event.as<event::Degraded>()) {
        downgrade = Text::tr("Too few workers answered.");
    } else if (const auto* taken = event.as<event::SeatTaken>()) {
        use.models[taken->seat] = taken->model;
        if (taken->seat == role::judge)
            emit progressed();
    } else if (const auto* warned = event.as<event::Warned>()) {
        governance_.warn(warned->message);
    }
    if (downgrade.empty())
        return;
    if (binding_.allowDowngrade)
        return governance_.warn(Text::tr("The run was downgraded to one model. %1").arg(downgrade));
    pipeline_->cancel(
        {ErrorKind::Unavailable, 503,
         Text::tr("The run would be downgraded to one model, and allow_downgrade is false. %1").arg(downgrade)},
        RunStatus::Failed);
}

/// What the pipeline quietly makes up for, the record must still say.
void Dialogue::checkActingModel() {
    const ModelList models = services_.registry.models();
    const auto model = std::ranges::find(*models, actingModel_, &ModelInfo::name);
    if (model == models->end())
        return;
    if (mode_ == JsonMode::JsonObject && model->protocol == Protocol::Messages) {
        stepDown(Text::tr("The protocol of %1 has no such mode.").arg(actingModel_));
        governance_.jsonMode = governance_.modelCalls.back().jsonMode = mode_;
    }
    const auto holdsImage = [](const Message& message) { return holds<ImagePart>(message.parts); };
    if (model->vision == false && std::ranges::any_of(request_.messages, holdsImage))
        governance_.warn(Text::tr("%1 cannot see images, and got a placeholder for each.").arg(actingModel_));
}

void Dialogue::conclude(const Result<Reply>& result) {
    pipeline_ = nullptr;
    ModelUse& use = governance_.modelCalls.back();
    use.settingsVersion = run_.origin.settingsVersion;
    use.tokens = run_.usage().total();
    use.dollars = run_.cost().dollars;
    use.unpricedCalls = run_.cost().unpricedCalls;
    use.reply = shortened(result ? textOf(result->parts) : run_.answer, mostRecordedTokens);
    Result<void> outcome = result.transform([](const Reply&) {});
    if (result && result->stopReason == StopReason::Refusal)
        outcome =
            std::unexpected(Error{.kind = ErrorKind::Refusal, .message = Text::tr("The model refused the task.")});
    if (outcome) {
        reply_ = *result;
        actingModel_ = run_.seat(run_.actingSeat())->model;
        use.agreement = run_.agreement;
        checkActingModel();
    } else {
        use.error = outcome.error().message;
    }
    if (const Done done = std::exchange(done_, {}))
        done(outcome);
}

} // namespace fusion
