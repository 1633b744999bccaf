#include "core/agents/store/agent_store.h"

#include "core/agents/store/anonymous_runs.h"
#include "core/agents/store/files.h"
#include "core/agents/store/passages.h"

namespace fusion {

void AgentStore::setAnonymousRoom(AnonymousRoom room) {
    if (std::exchange(anonymousRoom_, room) == room || !room.mayDelete)
        return;
    storage_
        .query([trim = bound(trimAnonymousRuns)](Database& database) {
            trim(database);
            return true;
        })
        .then(this, [this](bool) { sweep(); });
}

void AgentStore::sweep() {
    if (sweepsWanted_++ > 0)
        return;
    const auto sweepSome = [](const Transaction& store) -> Result<bool> {
        return store.database.isWritable() && (sweepStoredFiles(store) || sweepPassages(store));
    };
    query(sweepSome).then(this, [this](const Result<bool>& foundAny) {
        if (std::exchange(sweepsWanted_, 0) > 1 || foundAny.value_or(false))
            sweep();
    });
}

} // namespace fusion
