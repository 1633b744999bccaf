#pragma once

#include "core/agents/contract/item.h"
#include "core/agents/knowledge/passage.h"
#include "core/agents/store/agent.h"
#include "core/runs/run_event.h"

#include <map>
#include <ranges>

// The record of one execution of an agent.
namespace fusion {

enum class AgentRunStatus { Queued, Running, Succeeded, Failed, Cancelled, Interrupted };
constexpr auto enumNames(AgentRunStatus) {
    return std::to_array<std::string_view>({"queued", "running", "succeeded", "failed", "cancelled", "interrupted"});
}

enum class AgentStage {
    LoadSnapshot,
    ValidateContract,
    ValidateInputs,
    PersistInputs,
    ResolveBindings,
    PrepareFiles,
    RetrieveContext,
    BuildPrompt,
    PlanToolUse,
    InvokeTools,
    InvokeModel,
    NormaliseOutputs,
    ValidateOutputs,
    PersistOutputs,
    Finalise,
};
constexpr auto enumNames(AgentStage) {
    return std::to_array<std::string_view>({"load_snapshot", "validate_contract", "validate_inputs", "persist_inputs",
                                            "resolve_bindings", "prepare_files", "retrieve_context", "build_prompt",
                                            "plan_tool_use", "invoke_tools", "invoke_model", "normalise_outputs",
                                            "validate_outputs", "persist_outputs", "finalise"});
}
constexpr std::size_t agentStageCount = enumNames(AgentStage{}).size();

struct StageRecord {
    AgentStage stage = AgentStage::LoadSnapshot;
    StageState state = StageState::Waiting;
    std::optional<Milliseconds> startedAt; ///< Since the run began.
    std::optional<Milliseconds> duration;
    std::string result;
};

/// How JSON was asked for, from the strongest way to the weakest.
enum class JsonMode { Native, JsonObject, Prompt };
constexpr auto enumNames(JsonMode) {
    return std::to_array<std::string_view>({"native", "json_object", "prompt"});
}

/// One request through the gateway's pipeline, or to an image model.
struct ModelUse {
    AgentStage stage = AgentStage::InvokeModel;
    std::string runId; ///< Of the gateway's run, which the clean-up deletes in time.
    std::string requestedModel;
    std::optional<std::string> route;
    std::map<std::string, std::string> models;
    std::optional<Agreement> agreement; ///< After a vote or a cascade.
    std::optional<JsonMode> jsonMode;
    std::int64_t settingsVersion = 0;
    std::int64_t tokens = 0;
    double dollars = 0;
    int unpricedCalls = 0;
    std::string reply;
    std::string error;
};

struct DocumentUse {
    std::string id;
    std::string filename;
    std::string sha256;
};

struct ServerUse {
    std::string name;
    std::string transport;
    std::string implementation; ///< Its own name and version.
    std::string protocolVersion;
    std::vector<std::string> tools; ///< Those that the model was offered.
};

struct ToolUse {
    std::string server;
    std::string tool;
    std::string arguments;
    std::string result;
    bool failed = false;
    Milliseconds duration{};
};

/// What the run really used. It is frozen when the run ends.
struct Governance {
    std::int64_t settingsVersion = 0;
    std::string agentName;
    AccessMode access = AccessMode::AdminOnly;
    std::string model; ///< As the binding names it.
    std::vector<ModelUse> modelCalls;
    std::optional<JsonMode> jsonMode;
    std::optional<std::string> ragAgentId;
    std::vector<DocumentUse> documents; ///< Those that the passages are from.
    std::vector<Passage> passages;
    std::optional<std::string> mcpAgentId;
    std::vector<ServerUse> servers;
    std::vector<ToolUse> toolCalls;
    std::vector<std::string> warnings;

    /// That of the call which wrote the outputs. None if one model wrote or repaired them alone.
    std::optional<Agreement> agreement() const {
        const auto newestFirst = modelCalls | std::views::reverse;
        const auto wrote = std::ranges::find_if(
            newestFirst, [](const ModelUse& use) { return use.stage != AgentStage::PersistOutputs; });
        return wrote == newestFirst.end() ? std::nullopt : wrote->agreement;
    }

    void warn(const std::string& warning) {
        if (!std::ranges::contains(warnings, warning))
            warnings.push_back(warning);
    }
};

enum class CallerKind { Admin, Window, Public };
constexpr auto enumNames(CallerKind) {
    return std::to_array<std::string_view>({"admin", "window", "public"});
}

/// Who asks, and so which runs they may see.
struct Caller {
    CallerKind kind = CallerKind::Admin;
    std::string agentId;
    std::string keyId;     ///< Of a public caller with a key.
    std::string versionId; ///< Of a public caller: the published one.
    std::string warning;   ///< For the runs that they start.

    bool isPublic() const { return kind == CallerKind::Public; }
    bool isAnonymous() const { return isPublic() && keyId.empty(); }
};

struct AgentRunError {
    ErrorKind kind = ErrorKind::Provider;
    std::string message;
    AgentStage stage = AgentStage::LoadSnapshot;
    std::string publicMessage; ///< What public callers get instead, if the message quotes a log.
};

struct AgentRun {
    std::string id;
    std::string agentId;
    std::string versionId;
    int versionNumber = 0;
    CallerKind origin = CallerKind::Admin;
    std::string keyId;
    WallTime createdAt;
    std::optional<WallTime> endedAt;
    AgentRunStatus status = AgentRunStatus::Queued;
    std::optional<AgentRunError> error;
    std::vector<StageRecord> stages;
    Governance governance;
    std::vector<Item> inputs;
    std::vector<Item> outputs;

    /// Ends it before its last stage. The stage that was under way ends with it, and the rest are skipped.
    void stop(AgentRunStatus outcome, const Error& reason, WallTime now);
};

} // namespace fusion
