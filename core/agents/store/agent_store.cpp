#include "core/agents/store/agent_store.h"

#include "core/agents/store/anonymous_runs.h"
#include "core/agents/store/files.h"

namespace fusion {

void AgentStore::setAnonymousRoom(AnonymousRoom room) {
    if (std::exchange(anonymousRoom_, room) == room || !room.mayDelete)
        return;
    storage_
        .query([trim = bound(trimAnonymousRuns)](Database& database) {
            trim(database);
            return true;
        })
        .then(this, [this](bool) { post(sweepStoredFiles); });
}

} // namespace fusion
