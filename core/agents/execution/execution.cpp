// How a run goes from stage to stage, and how it ends.
#include "core/agents/execution/execution.h"

#include "core/agents/execution/dialogue.h"
#include "core/agents/execution/image_call.h"
#include "core/agents/execution/toolbox.h"
#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {

Execution::Execution(const AgentServices& services, SettingsVersion settings, AgentRunRequest request, QObject* parent)
    : QObject(parent), services_(services), settings_(std::move(settings)), request_(std::move(request)),
      startTime_(services.clock.steadyNow()), run_{.id = "run_" + randomHex(24),
                                                   .agentId = request_.caller.agentId,
                                                   .origin = request_.caller.kind,
                                                   .keyId = request_.caller.keyId,
                                                   .createdAt = services.clock.now(),
                                                   .governance = {.settingsVersion = settings_->version}} {
    for (std::size_t stage = 0; stage < agentStageCount; ++stage)
        run_.stages.push_back({static_cast<AgentStage>(stage)});
    if (!request_.caller.warning.empty())
        run_.governance.warn(request_.caller.warning);
}

Execution::~Execution() = default;

void Execution::start() {
    enter(AgentStage::LoadSnapshot);
}

void Execution::proceed() {
    run_.status = AgentRunStatus::Running;
    enter(AgentStage::ResolveBindings);
}

void Execution::enter(AgentStage stage) {
    static constexpr std::array<void (Execution::*)(), agentStageCount> steps{
        &Execution::loadSnapshot,    &Execution::validateContract, &Execution::validateInputs,
        &Execution::persistInputs,   &Execution::resolveBindings,  &Execution::prepareFiles,
        &Execution::retrieveContext, &Execution::buildPrompt,      &Execution::planToolUse,
        &Execution::invokeTools,     &Execution::invokeModel,      &Execution::normaliseOutputs,
        &Execution::validateOutputs, &Execution::persistOutputs,   &Execution::finalise};
    stage_ = stage;
    StageRecord& record = run_.stages[std::to_underlying(stage)];
    record.state = StageState::Running;
    record.startedAt = services_.clock.steadyNow() - startTime_;
    (this->*steps[std::to_underlying(stage)])();
}

void Execution::leave(StageState state, std::string result) {
    StageRecord& record = run_.stages[std::to_underlying(stage_)];
    record.state = state;
    record.duration = services_.clock.steadyNow() - startTime_ - *record.startedAt;
    record.result = std::move(result);
}

void Execution::complete(std::string result) {
    leave(StageState::Done, std::move(result));
    enter(static_cast<AgentStage>(std::to_underlying(stage_) + 1));
}

void Execution::skip(std::string reason) {
    leave(StageState::Skipped, std::move(reason));
    enter(static_cast<AgentStage>(std::to_underlying(stage_) + 1));
}

/// Called before each wait that can be long. Saving at every stage would cost more than the stages do.
void Execution::saveProgress() {
    if (!accepted_ || ended_)
        return;
    services_.store.post(updateRun, run_);
    emit progressed();
}

Redactor Execution::inputsRedactor() const {
    const Redactor redactor = Redactor::of(settings_);
    json::object values;
    for (const Item& input : inputs_)
        values[input.key] = json::value(input.value);
    return redactor.knowing(redactor.secretsIn(writeJson(values)));
}

void Execution::stop(AgentRunStatus outcome, Error reason) {
    if (ended_ || (settling_ && outcome == AgentRunStatus::Cancelled))
        return;
    ended_ = true;
    (toolbox_ ? toolbox_->redactor() : inputsRedactor()).maskTogether({&reason.message, &reason.log});
    if (dialogue_)
        dialogue_->cancel(reason,
                          outcome == AgentRunStatus::Interrupted ? RunStatus::Interrupted : RunStatus::Cancelled);
    if (run_.stages[std::to_underlying(stage_)].state == StageState::Running)
        leave(StageState::Running, {});
    run_.stop(outcome, reason, services_.clock.now());
    if (accepted_)
        return end();
    // Its row may be on the way to the disk.
    if (stage_ == AgentStage::PersistInputs)
        services_.store.post(updateRun, run_);
    answerWith(std::unexpected(std::move(reason)));
}

/// Ends an execution that did not become a run.
void Execution::answerWith(const Result<AgentRun>& other) {
    ended_ = true;
    if (other)
        emit accepted(*other);
    else
        emit refused(other.error());
    emit finished(run_);
}

void Execution::finalise() {
    leave(StageState::Done, {});
    run_.status = AgentRunStatus::Succeeded;
    run_.endedAt = services_.clock.now();
    end();
}

void Execution::end() {
    ended_ = true;
    imageCall_.reset();
    if (toolbox_)
        toolbox_->close();
    const auto save = [](const Transaction& store, const AgentRun& run) {
        updateRun(store, run);
        return findRun(store, {.agentId = run.agentId}, run.id);
    };
    services_.store.query(save, run_).then(this, [this](const Result<AgentRun>& saved) {
        if (!saved) {
            run_.governance.warn(Text::tr("The end of this run was not saved. %1").arg(saved.error().message));
            run_.inputs = inputs_;
            run_.outputs = run_.status == AgentRunStatus::Succeeded ? outputs_ : std::vector<Item>();
        }
        emit finished(saved.value_or(run_));
    });
}

} // namespace fusion
