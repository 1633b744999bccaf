#pragma once

#include "core/agents/store/agent_run.h"
#include "core/agents/store/files.h"

// The inputs and outputs of runs. The functions that take the files' folder read or write there, in the agents' pool.
namespace fusion {

enum class RunDetail { Summary, Whole };

Result<StagedFiles> stageItems(const QString& folder, const std::vector<Item>& items);
Result<void> insertInputs(const Transaction& store, const std::string& runId, const std::vector<Item>& inputs,
                          const StagedFiles& files);
Result<void> insertOutputs(const Transaction& store, const std::string& runId, const std::vector<Item>& outputs,
                           const StagedFiles& files);
std::int64_t storedItemBytes(const Transaction& store, const std::string& runId);
void deleteItems(const Transaction& store, const std::string& runId);

/// With those that the caller may see. The values in the file store are left out, and in a summary all but short ones.
AgentRun withItems(const Transaction& store, const Caller& caller, AgentRun run, RunDetail detail = RunDetail::Whole);
/// With the values that are in the file store too. One that cannot be read stays left out, and its download says why.
AgentRun withStoredValues(const QString& folder, AgentRun run);
/// As a file, with its bytes.
Result<Item> asDownload(const QString& folder, Item item);

} // namespace fusion
