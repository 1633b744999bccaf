#include "core/agents/store/anonymous_runs.h"

#include "core/agents/store/files.h"
#include "core/text/text.h"

namespace fusion {
namespace {

/// For the outputs and the record of a run that has not ended.
constexpr std::int64_t bytesReserved = 64 * 1024;

struct StoredRun {
    std::string id;
    std::int64_t bytes = 0;
    bool expendable = false;
};

/// Oldest first. Those of the last day stay: their callers may come back, and the daily limit counts them.
std::vector<StoredRun> anonymousRuns(const Transaction& store) {
    const auto itemBytes = [](std::string_view table) {
        return std::format("(SELECT total(octet_length(value) + octet_length(filename) + iif(sha256 = '', 0, size)) "
                           "FROM {} WHERE run_id = run.id)",
                           table);
    };
    std::vector<StoredRun> runs;
    store.database.forEach(
        std::format(
            "SELECT id, octet_length(stages) + octet_length(governance_context) + iif(ended_at IS NULL, ?, 0) + "
            "{} + {}, ended_at IS NOT NULL AND created_at <= ? FROM fusion_runs run WHERE origin = 'public' AND "
            "api_key_id = '' ORDER BY number",
            itemBytes("fusion_run_inputs"), itemBytes("fusion_run_outputs")),
        [&](const Row& row) { runs.push_back({row.text(0), row.integer(1), row.integer(2) != 0}); }, bytesReserved,
        store.now - std::chrono::days(1));
    return runs;
}

void deleteRun(const Transaction& store, const std::string& id) {
    for (const std::string table : {"fusion_run_inputs", "fusion_run_outputs"}) {
        store.database.forEach(
            "SELECT sha256 FROM " + table + " WHERE run_id = ? AND sha256 <> ''",
            [&](const Row& row) { releaseStoredFile(store, row.text(0)); }, id);
        store.database.execute("DELETE FROM " + table + " WHERE run_id = ?", id);
    }
    store.database.execute("DELETE FROM fusion_runs WHERE id = ?", id);
}

bool shrinkTo(const Transaction& store, std::int64_t bytes) {
    const std::vector<StoredRun> runs = anonymousRuns(store);
    std::int64_t used = 0;
    for (const StoredRun& run : runs)
        used += run.bytes;
    for (const StoredRun& run : runs) {
        if (used > bytes && run.expendable && store.anonymousRoom.mayDelete) {
            deleteRun(store, run.id);
            used -= run.bytes;
        }
    }
    return used <= bytes;
}

} // namespace

Result<void> makeRoomForAnonymousRun(const Transaction& store, const AgentRun& run) {
    std::int64_t needed = bytesReserved;
    for (const Item& input : run.inputs)
        needed += input.isFile() ? input.size : std::ssize(writeJson(input.value));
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
