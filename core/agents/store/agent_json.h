#pragma once

#include "core/agents/store/agent_run.h"

// The JSON of the routes, which docs/agents.md describes, and of the database's columns.
namespace fusion {

class Redactor;

/// A 422 names each member at fault.
Result<AgentEdit> readAgentEdit(const json::value& body);

json::value agentToJson(const Agent& agent);
json::value versionToJson(const AgentVersion& version);
json::value keyToJson(const AgentKey& key);
json::value documentToJson(const AgentDocument& document);
/// What a public caller may know of a version: its slots, but neither its instructions nor its bindings.
json::value publicContractToJson(const Agent& agent, const AgentVersion& version);
/// A public caller gets no inputs, no results of stages, and of the governance context only its warnings.
json::value agentRunToJson(const AgentRun& run, bool forPublic);

struct RunColumns {
    std::string error;
    std::string stages;
    std::string governance;
};

RunColumns columnsOf(const AgentRun& run, const Redactor& redactor);
void readColumns(const RunColumns& columns, AgentRun& run);

} // namespace fusion
