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

/// For lists: the same without stages and governance context.
json::value runSummaryToJson(const AgentRun& run, bool forPublic);

/// An entry of one of the two lists in the governance context that grow with each step.
struct RunStep {
    std::string list;
    std::int64_t position = 0;
    std::string value;
};

struct RunColumns {
    std::string error;
    std::string stages;
    std::string governance;
    std::vector<RunStep> steps; ///< While the run lasts, those that are not in `governance`.
};

/// A run that is under way, as far as it may have changed: its two lists start at these positions.
struct RunProgress {
    AgentRun run;
    std::int64_t firstModelCall = 0;
    std::int64_t firstToolCall = 0;
};

RunColumns columnsOf(const AgentRun& run, const Redactor& redactor);
RunColumns columnsOfProgress(RunProgress progress, const Redactor& redactor);
void readColumns(const RunColumns& columns, AgentRun& run);

} // namespace fusion
