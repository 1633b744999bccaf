#pragma once

#include "core/agents/store/agent_json.h"
#include "core/agents/store/files.h"
#include "core/config/settings.h"

// Agents' runs. A caller reaches only those that are theirs to see.
namespace fusion {

/// What makes a request the repeat of an earlier one.
struct Idempotency {
    std::string key; ///< Empty if the caller sent none.
    std::string digest;
};

/// The run that the caller started with this key, if any. It is a 409 if that run had other inputs.
Result<std::optional<AgentRun>> findRepeatedRun(const Transaction& store, const Caller& caller,
                                                const Idempotency& idempotency);

/// Stores a new run with its inputs, and gives it. For a repeated request it gives the first run instead.
/// A public run past a limit is a 429.
Result<AgentRun> insertRun(const Transaction& store, const Caller& caller, const AgentRun& run,
                           const StagedFiles& files, const Idempotency& idempotency, const AgentSettings& limits);

/// Its status, stages and governance context, at a cost that does not grow with the steps before.
void saveRunProgress(const Transaction& store, const RunProgress& progress);
/// The same once and for all, from columns that are masked already.
void saveRunEnd(const Transaction& store, const AgentRun& run, const RunColumns& columns);
/// Ends the runs that a process before this one left unfinished.
void interruptUnfinishedRuns(const Transaction& store);

Result<AgentRun> findRun(const Transaction& store, const Caller& caller, const std::string& id);
/// Summaries, newest first: without stages, governance context or long values.
Result<std::vector<AgentRun>> listRuns(const Transaction& store, const Caller& caller, Paging paging);

/// An input or an output.
Result<Item> findItem(const Transaction& store, const Caller& caller, const std::string& runId, const std::string& key,
                      bool input);

/// With its inputs and outputs. One that has not ended is a 409. Gives its summary.
Result<AgentRun> deleteRun(const Transaction& store, const std::string& agentId, const std::string& id);
/// Deletes a few of the runs that started before then and have ended, and says how many.
Result<int> deleteSomeRuns(const Transaction& store, const std::string& agentId, WallTime before);

} // namespace fusion
