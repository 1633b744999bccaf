// How a run goes from stage to stage, and how it ends.
#include "core/agents/execution/execution.h"

#include "core/agents/execution/output_builder.h"
#include "core/agents/execution/tool_loop.h"
#include "core/agents/store/run_items.h"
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
                                                   .governance = {.settingsVersion = settings_->version}},
      redactor_(Redactor::of(settings_)) {
    for (std::size_t stage = 0; stage < agentStageCount; ++stage)
        run_.stages.push_back({static_cast<AgentStage>(stage)});
    if (!request_.caller.warning.empty())
        run_.governance.warn(request_.caller.warning);
}

Execution::~Execution() {
    // The gateway is leaving, and does not wait for the pool.
    if (endUnsaved_)
        services_.store.post(saveRunEnd, run_, columnsOf(run_, services_.store.redactor()));
}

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
    // The two lists are set aside, so that a step does not copy all those before it.
    Governance& governance = run_.governance;
    std::vector<ModelUse> modelCalls = std::exchange(governance.modelCalls, {});
    std::vector<ToolUse> toolCalls = std::exchange(governance.toolCalls, {});
    RunProgress progress{run_, settledModelCalls_, settledToolCalls_};
    progress.run.governance.modelCalls.assign(modelCalls.begin() + settledModelCalls_, modelCalls.end());
    progress.run.governance.toolCalls.assign(toolCalls.begin() + settledToolCalls_, toolCalls.end());
    settledModelCalls_ = std::max<std::int64_t>(std::ssize(modelCalls) - 1, 0);
    settledToolCalls_ = std::max<std::int64_t>(std::ssize(toolCalls) - 1, 0);
    governance.modelCalls = std::move(modelCalls);
    governance.toolCalls = std::move(toolCalls);
    services_.store.post(saveRunProgress, std::move(progress));
    emit progressed();
}

void Execution::stop(AgentRunStatus outcome, Error reason) {
    if (ended_ || (settling_ && outcome == AgentRunStatus::Cancelled))
        return;
    ended_ = true;
    (tools_ ? tools_->redactor() : redactor_).maskTogether({&reason.message, &reason.log});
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
        services_.store.post(saveRunEnd, run_, columnsOf(run_, services_.store.redactor()));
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
    ended_ = endUnsaved_ = true;
    if (builder_)
        builder_->cancel();
    if (tools_)
        tools_->close();
    using Masked = std::pair<AgentRun, RunColumns>;
    const auto mask = [](AgentRun run, const Redactor& redactor) -> Result<Masked> {
        RunColumns columns = columnsOf(run, redactor);
        readColumns(columns, run);
        return Masked(std::move(run), std::move(columns));
    };
    const auto save = [](const Transaction& store, const Masked& masked) -> Result<AgentRun> {
        saveRunEnd(store, masked.first, masked.second);
        return withItems(store, {}, masked.first);
    };
    andThen(inAgentPool(mask, run_, services_.store.redactor()), this, [this, save](Masked masked) {
        endUnsaved_ = false;
        return services_.store.query(save, std::move(masked));
    }).then(this, [this](const Result<AgentRun>& saved) {
        if (!saved) {
            run_.governance.warn(Text::tr("The end of this run was not saved. %1").arg(saved.error().message));
            run_.inputs = inputs_;
            run_.outputs = run_.status == AgentRunStatus::Succeeded ? builder_->outputs() : std::vector<Item>();
        }
        emit finished(saved ? *saved : run_);
    });
}

} // namespace fusion
