#include "core/agents/store/anonymous_runs.h"

#include "core/agents/store/runs.h"
#include "core/text/text.h"

namespace fusion {
namespace {

/// Deletes the oldest first. Those of the last day stay: their callers may come back, and the daily limit counts them.
bool shrinkTo(const Transaction& store, std::int64_t bytes) {
    const std::string anonymous =
        " FROM fusion_runs INDEXED BY fusion_runs_anonymous WHERE origin = 'public' AND api_key_id = ''";
    std::int64_t used = store.database.integer("SELECT sum(stored_bytes)" + anonymous);
    for (bool found = store.anonymousRoom.mayDelete; found && used > bytes;) {
        std::string agentId;
        std::string id;
        store.database.forEach(
            "SELECT agent_id, id, stored_bytes" + anonymous +
                " AND created_at <= ? AND ended_at IS NOT NULL ORDER BY created_at, number LIMIT 1",
            [&](const Row& row) {
                agentId = row.text(0);
                id = row.text(1);
                used -= row.integer(2);
            },
            store.now - std::chrono::days(1));
        found = deleteRun(store, agentId, id).has_value();
    }
    return used <= bytes;
}

} // namespace

Result<void> makeRoomForAnonymousRun(const Transaction& store, const AgentRun& run) {
    std::int64_t needed = bytesReservedForARun;
    for (const Item& input : run.inputs)
        needed += input.size + std::ssize(writeJson(input.value));
    if (needed > store.anonymousRoom.bytes) {
        return std::unexpected(
            Error{ErrorKind::InvalidRequest, 413,
                  Text::tr("These inputs are larger than this gateway stores for callers with no key.")});
    }
    if (shrinkTo(store, store.anonymousRoom.bytes - needed))
        return {};
    return std::unexpected(Error{.kind = ErrorKind::RateLimited,
                                 .status = 429,
                                 .message = Text::tr("This gateway has no room for more runs of callers with no key. "
                                                     "Try again later, or ask its owner for a key."),
                                 .retryable = true,
                                 .retryAfter = std::chrono::hours(1)});
}

void trimAnonymousRuns(const Transaction& store) {
    if (store.anonymousRoom.mayDelete && store.database.isWritable())
        shrinkTo(store, store.anonymousRoom.bytes);
}

} // namespace fusion
