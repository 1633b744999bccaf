#pragma once

#include "core/agents/contract/inputs.h"
#include "core/agents/store/agent_run.h"
#include "core/gateway/link/call.h"

namespace fusion {

struct AgentListing {
    std::vector<Agent> agents;
    std::vector<AgentVersion> versions; ///< Of the agent that was named, newest first.
};

struct AgentRunListing {
    std::vector<AgentRun> runs; ///< Summaries, newest first.
    std::optional<AgentRun> shown;
};

// But for createAgent, each takes an agent's id first.
namespace calls {

inline constexpr Call<Result<Agent>(AgentEdit edit)> createAgent{"create_agent"};
inline constexpr Call<Result<AgentListing>(std::string id)> listAgents{"list_agents"};
inline constexpr Call<Result<Agent>(std::string id, AgentEdit edit)> editAgent{"edit_agent"};
inline constexpr Call<Result<Agent>(std::string id)> deleteAgent{"delete_agent"};
inline constexpr Call<Result<AgentVersion>(std::string id)> publishAgent{"publish_agent"};
inline constexpr Call<Result<Agent>(std::string id, std::string versionId)> rollBackAgent{"roll_back_agent"};

inline constexpr Call<Result<AgentKey>(std::string id, std::string name)> createKey{"create_key"};
inline constexpr Call<Result<std::vector<AgentKey>>(std::string id)> listKeys{"list_keys"};
inline constexpr Call<Result<AgentKey>(std::string id, std::string keyId)> revokeKey{"revoke_key"};

inline constexpr Call<Result<AgentDocument>(std::string id, std::string filename, QByteArray bytes)> addDocument{
    "add_document"};
inline constexpr Call<Result<std::vector<AgentDocument>>(std::string id)> listDocuments{"list_documents"};
inline constexpr Call<Result<AgentDocument>(std::string id, std::string documentId)> deleteDocument{"delete_document"};

/// Runs the published version, or a snapshot of the draft, and gives the run's id.
inline constexpr Call<Result<std::string>(std::string id, std::vector<GivenInput> inputs, bool draft)> startAgentRun{
    "start_agent_run"};
inline constexpr Call<Result<AgentRun>(std::string id, std::string runId)> cancelAgentRun{"cancel_agent_run"};
/// The run that is shown is the chosen one, or else the newest.
inline constexpr Call<Result<AgentRunListing>(std::string id, int count, std::string chosenId)> listAgentRuns{
    "list_agent_runs"};
inline constexpr Call<Result<Item>(std::string id, std::string runId, std::string key)> downloadOutput{
    "download_output"};
inline constexpr Call<Result<AgentRun>(std::string id, std::string runId)> deleteAgentRun{"delete_agent_run"};
/// Those that started before then and have ended. Gives their number.
inline constexpr Call<Result<int>(std::string id, WallTime before)> deleteAgentRuns{"delete_agent_runs"};

} // namespace calls
} // namespace fusion
