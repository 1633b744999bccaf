#pragma once

#include "core/chat/error.h"
#include "core/chat/reply.h"
#include "core/chat/request.h"

// After an overflow error, Codex ends the turn and fails in the same way on every later message: it compacts only
// when the usage of a reply says that its context is full. So it gets a reply that says just that.
namespace fusion {

/// False for other clients, and wherever compacting could not help, so that the client cannot loop.
bool takesCompactionCue(const Request& request);

Reply compactionCue(const Error& overflow);

} // namespace fusion
