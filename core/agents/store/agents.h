#pragma once

#include "core/agents/store/agent.h"
#include "core/agents/store/agent_store.h"

// Agents and their versions.
namespace fusion {

/// The same for an agent that never was, one that is deleted, and one that the caller may not know of.
std::unexpected<Error> noSuchAgent(std::string_view id);

Result<Agent> createAgent(const Transaction& store, const AgentEdit& edit);
Result<Agent> findAgent(const Transaction& store, const std::string& id);
/// The id of the agent that has this id, deleted or not, or else this name. A name of several is a 409.
/// For the public only the agents that are open to them have names.
Result<std::string> findAgentId(const Transaction& store, const std::string& nameOrId, bool forPublic);
/// By name. With a name, only those that have it.
Result<std::vector<Agent>> listAgents(const Transaction& store, const std::string& name, Paging paging);
Result<Agent> editAgent(const Transaction& store, const std::string& id, const AgentEdit& edit);
/// Its documents go, and its keys stop working. Its versions and runs stay.
Result<Agent> deleteAgent(const Transaction& store, const std::string& id);

/// Refuses a broken contract.
Result<AgentVersion> publishAgent(const Transaction& store, const std::string& id);
/// A version of the draft that can be run by its id, but is not published or listed.
Result<AgentVersion> snapshotDraft(const Transaction& store, const std::string& id);
Result<Agent> rollBackAgent(const Transaction& store, const std::string& id, const std::string& versionId);
/// Also of a deleted agent.
Result<AgentVersion> findVersion(const Transaction& store, const std::string& agentId, const std::string& versionId);
/// The published ones, newest first. Also of a deleted agent.
Result<std::vector<AgentVersion>> listVersions(const Transaction& store, const std::string& agentId, Paging paging);

/// Counts from 1, and is 0 for an agent that never was. A deleted agent keeps it.
std::int64_t agentNumber(const Transaction& store, const std::string& id);

} // namespace fusion
