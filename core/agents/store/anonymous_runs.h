#pragma once

#include "core/agents/store/agent_run.h"
#include "core/agents/store/agent_store.h"

// What strangers may leave on the disk: their runs, inputs and outputs, over all agents.
namespace fusion {

/// Deletes the oldest anonymous runs until this one fits. It is a 413 or a 429 if it cannot.
Result<void> makeRoomForAnonymousRun(const Transaction& store, const AgentRun& run);

/// Deletes the oldest until the rest fit, as after the limit is lowered.
void trimAnonymousRuns(const Transaction& store);

} // namespace fusion
