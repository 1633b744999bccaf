#pragma once

#include "core/agents/agent_pool.h"
#include "core/agents/contract/inputs.h"
#include "core/agents/contract/prompt.h"
#include "core/agents/execution/agent_services.h"
#include "core/agents/store/runs.h"

namespace fusion {

class Dialogue;
class OutputBuilder;
class ToolLoop;

struct AgentRunRequest {
    Caller caller;
    std::string versionId; ///< Empty for the published version.
    std::vector<GivenInput> inputs;
    Idempotency idempotency;
};

/// One run's way through the fifteen stages. It owns the run's calls and tools. The runtime owns it, on the
/// gateway's thread.
class Execution : public QObject {
    Q_OBJECT

public:
    Execution(const AgentServices& services, SettingsVersion settings, AgentRunRequest request, QObject* parent);
    ~Execution() override;

    const AgentRun& run() const { return run_; }
    /// Takes the first four stages, which cost nothing.
    void start();
    bool isQueued() const { return accepted_ && !ended_ && run_.status == AgentRunStatus::Queued; }
    /// Takes the other stages, once the run has been accepted.
    void proceed();
    /// Ends the run in whatever stage it is.
    void stop(AgentRunStatus outcome, Error reason);

signals:
    /// The run as it is on disk, or the earlier run that this request repeats.
    void accepted(const fusion::AgentRun& run);
    /// In place of accepted(): there is no run.
    void refused(const fusion::Error& reason);
    /// What is on disk of the run is about to change.
    void progressed();
    /// Emitted once and last.
    void finished(const fusion::AgentRun& run);

private:
    // The stages, in their order. Each ends with complete(), skip() or fail().
    void loadSnapshot();
    void validateContract();
    void validateInputs();
    void persistInputs();
    void resolveBindings();
    void prepareFiles();
    void retrieveContext();
    void buildPrompt();
    void planToolUse();
    void invokeTools();
    void invokeModel();
    void normaliseOutputs();
    void validateOutputs();
    void persistOutputs();
    void finalise();

    Result<void> checkModels() const;
    Result<void> adoptServers(const std::vector<std::string>& names);

    void enter(AgentStage stage);
    void leave(StageState state, std::string result);
    void complete(std::string result);
    void skip(std::string reason);
    void fail(const Error& error) { stop(AgentRunStatus::Failed, error); }
    void saveProgress();
    void answerWith(const Result<AgentRun>& other);
    void end();

    /// A callback that takes the step with the value, or fails the run. It does nothing once the run has ended.
    template <typename Value, typename Step>
    auto onSuccess(Step step) {
        return [this, step = std::move(step)](Result<Value> outcome) {
            if (ended_)
                return;
            if (!outcome)
                fail(outcome.error());
            else if constexpr (std::is_void_v<Value>)
                step();
            else
                step(std::move(*outcome));
        };
    }

    template <typename Value, typename Step>
    void await(QFuture<Result<Value>> future, Step step) {
        whenReady(std::move(future), this, onSuccess<Value>(std::move(step)));
    }

    AgentServices services_;
    SettingsVersion settings_;
    AgentRunRequest request_;
    SteadyTime startTime_;
    AgentRun run_; ///< Without its inputs and outputs.
    AgentStage stage_ = AgentStage::LoadSnapshot;
    json::value draft_;
    Contract contract_;
    std::vector<Item> inputs_;
    InputTexts texts_;
    std::string query_;
    std::vector<McpServerSettings> servers_;
    Redactor redactor_; ///< It knows the secrets in the inputs, which a tool call or an error may repeat.
    std::unique_ptr<Dialogue> dialogue_;
    std::unique_ptr<ToolLoop> tools_;
    std::unique_ptr<OutputBuilder> builder_;
    std::int64_t documents_ = 0;
    /// Those before these are saved, and change no more.
    std::int64_t settledModelCalls_ = 0;
    std::int64_t settledToolCalls_ = 0;
    bool accepted_ = false;
    bool settling_ = false; ///< Its outputs are being written, so it is too late to cancel.
    bool ended_ = false;
    bool endUnsaved_ = false;
};

} // namespace fusion
