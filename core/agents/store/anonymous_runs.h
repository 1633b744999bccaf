#pragma once

#include "core/agents/store/agent_run.h"
#include "core/agents/store/agent_store.h"

// What strangers may leave on the disk: their runs, inputs and outputs, over all agents.
namespace fusion {

/// For the outputs and the record of a run that has not ended.
constexpr std::int64_t bytesReservedForARun = std::int64_t{64} * 1024;

/// Deletes the oldest anonymous runs until this one fits. It is a 413 or a 429 if it cannot.
Result<void> makeRoomForAnonymousRun(const Transaction& store, const AgentRun& run);

/// Deletes the oldest until the rest fit, as after the limit is lowered.
void trimAnonymousRuns(const Transaction& store);

} // namespace fusion
