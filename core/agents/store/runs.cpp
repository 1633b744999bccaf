#include "core/agents/store/runs.h"

#include "core/agents/store/agent_json.h"
#include "core/agents/store/agents.h"
#include "core/agents/store/anonymous_runs.h"
#include "core/agents/store/files.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <ranges>

namespace fusion {
namespace {

template <typename... Values>
std::vector<AgentRun> runsWhere(const Transaction& store, const std::string& condition, const Values&... values) {
    std::vector<AgentRun> runs;
    const auto add = [&](const Row& row) {
        runs.push_back({.id = row.text(0),
                        .agentId = row.text(1),
                        .versionId = row.text(2),
                        .versionNumber = static_cast<int>(row.integer(3)),
                        .origin = fromName<CallerKind>(row.text(4)).value_or(CallerKind::Admin),
                        .keyId = row.text(5),
                        .createdAt = timeAt(row, 6),
                        .endedAt = row.isNull(7) ? std::nullopt : std::optional(timeAt(row, 7)),
                        .status = fromName<AgentRunStatus>(row.text(8)).value_or(AgentRunStatus::Interrupted)});
        readColumns({row.text(9), row.text(10), row.text(11)}, runs.back());
    };
    store.database.forEach("SELECT id, agent_id, agent_version_id, (SELECT v.number FROM agent_versions v WHERE v.id = "
                           "agent_version_id), origin, api_key_id, created_at, ended_at, status, error, stages, "
                           "governance_context FROM fusion_runs WHERE " +
                               condition,
                           add, values...);
    return runs;
}

/// The one place that says which runs a caller sees.
template <typename... Values>
std::vector<AgentRun> visibleRuns(const Transaction& store, const Caller& caller, const std::string& rest,
                                  const Values&... values) {
    if (!caller.isPublic())
        return runsWhere(store, "agent_id = ? " + rest, caller.agentId, values...);
    return runsWhere(store, "agent_id = ? AND origin = 'public' AND agent_version_id = ? AND api_key_id = ? " + rest,
                     caller.agentId, caller.versionId, caller.keyId, values...);
}

std::vector<Item> itemsIn(const Transaction& store, const std::string& table, const std::string& runId) {
    std::vector<Item> items;
    const auto add = [&](const Row& row) {
        items.push_back({row.text(0), fromName<SlotType>(row.text(1)).value_or(SlotType::Text),
                         parseJson(row.text(2)).value_or(nullptr), row.text(3), row.text(4), row.text(5),
                         row.integer(6)});
    };
    store.database.forEach("SELECT key, type, value, filename, media_type, sha256, size FROM " + table +
                               " WHERE run_id = ? ORDER BY rowid",
                           add, runId);
    return items;
}

AgentRun withItems(const Transaction& store, const Caller& caller, AgentRun run) {
    if (!caller.isPublic())
        run.inputs = itemsIn(store, "fusion_run_inputs", run.id);
    run.outputs = itemsIn(store, "fusion_run_outputs", run.id);
    return run;
}

Result<void> insertItems(const Transaction& store, const std::string& table, const std::string& runId,
                         const std::vector<Item>& items) {
    for (const Item& item : items) {
        if (Result<void> saved = item.isFile() ? saveStoredFile(store, item.sha256, item.bytes) : Result<void>();
            !saved)
            return saved;
        store.database.execute("INSERT INTO " + table + " VALUES (?, ?, ?, ?, ?, ?, ?, ?)", runId, item.key,
                               nameOf(item.type), writeJson(item.value), item.filename, item.mediaType, item.sha256,
                               item.size);
    }
    return {};
}

/// It counts in the database, so that neither a restart nor two requests at once get past it.
Result<void> checkPublicLimit(const Transaction& store, const std::string& agentId, int limit, Milliseconds window,
                              const Text& sentence) {
    std::optional<WallTime> oldest = limit == 0 ? std::optional(store.now) : std::nullopt;
    store.database.forEach(
        "SELECT created_at FROM fusion_runs WHERE agent_id = ? AND origin = 'public' AND created_at > ? "
        "ORDER BY created_at DESC LIMIT 1 OFFSET ?",
        [&](const Row& row) { oldest = timeAt(row, 0); }, agentId, store.now - window, limit - 1);
    if (!oldest)
        return {};
    return std::unexpected(Error{.kind = ErrorKind::RateLimited,
                                 .status = 429,
                                 .message = sentence.arg(limit),
                                 .retryable = true,
                                 .retryAfter = std::chrono::ceil<std::chrono::seconds>(*oldest + window - store.now)});
}

Result<void> checkPublicLimits(const Transaction& store, const std::string& agentId, const AgentSettings& limits) {
    return checkPublicLimit(store, agentId, limits.publicRunsPerDay, std::chrono::days(1),
                            Text::tr("This agent takes %1 public runs a day, and has had them. Try again later."))
        .and_then([&] {
            return checkPublicLimit(store, agentId, limits.publicRunsPerMinute, std::chrono::minutes(1),
                                    Text::tr("This agent takes %1 public runs a minute. Try again shortly."));
        });
}

} // namespace

Result<std::optional<AgentRun>> findRepeatedRun(const Transaction& store, const Caller& caller,
                                                const Idempotency& idempotency) {
    if (idempotency.key.empty())
        return std::nullopt;
    std::vector<AgentRun> runs =
        visibleRuns(store, caller, "AND idempotency_key = ? AND idempotency_key <> '' AND origin = ?", idempotency.key,
                    nameOf(caller.kind));
    if (runs.empty())
        return std::nullopt;
    if (store.database.text("SELECT request_sha256 FROM fusion_runs WHERE id = ?", runs[0].id) != idempotency.digest) {
        if (caller.isAnonymous())
            return conflict(Text::tr("This Idempotency-Key was used with other inputs. Use a new key."));
        return conflict(Text::tr("This Idempotency-Key started %1, with other inputs. Use a new key.").arg(runs[0].id));
    }
    return withItems(store, caller, std::move(runs[0]));
}

Result<AgentRun> insertRun(const Transaction& store, const Caller& caller, const AgentRun& run,
                           const Idempotency& idempotency, const AgentSettings& limits) {
    if (auto first = findRepeatedRun(store, caller, idempotency); !first || *first)
        return std::move(first).transform([](std::optional<AgentRun> found) { return std::move(*found); });
    return (caller.isPublic() ? checkPublicLimits(store, run.agentId, limits) : Result<void>())
        .and_then([&] { return caller.isAnonymous() ? makeRoomForAnonymousRun(store, run) : Result<void>(); })
        .and_then([&] { return insertItems(store, "fusion_run_inputs", run.id, run.inputs); })
        .and_then([&] {
            const RunColumns columns = columnsOf(run, store.redactor);
            store.database.execute("INSERT INTO fusion_runs VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, NULL, ?, ?, ?, ?)",
                                   run.id, run.agentId, run.versionId, nameOf(run.origin), run.keyId, idempotency.key,
                                   idempotency.digest, run.createdAt, nameOf(run.status), columns.error, columns.stages,
                                   columns.governance);
            return findRun(store, caller, run.id);
        });
}

void updateRun(const Transaction& store, const AgentRun& run) {
    const RunColumns columns = columnsOf(run, store.redactor);
    store.database.execute(
        "UPDATE fusion_runs SET ended_at = ?, status = ?, error = ?, stages = ?, governance_context = ? WHERE id = ?",
        run.endedAt, nameOf(run.status), columns.error, columns.stages, columns.governance, run.id);
}

Result<void> insertOutputs(const Transaction& store, const std::string& runId, const std::vector<Item>& outputs) {
    return insertItems(store, "fusion_run_outputs", runId, outputs);
}

void interruptUnfinishedRuns(const Transaction& store) {
    for (AgentRun& run : runsWhere(store, "ended_at IS NULL")) {
        run.stop(AgentRunStatus::Interrupted,
                 {ErrorKind::Unavailable, 503, Text::tr("The gateway stopped during this run. Start it again.")},
                 store.now);
        updateRun(store, run);
    }
}

Result<AgentRun> findRun(const Transaction& store, const Caller& caller, const std::string& id) {
    std::vector<AgentRun> runs = visibleRuns(store, caller, "AND id = ?", id);
    if (runs.empty())
        return notFound(Text::tr("This agent has no run “%1”.").arg(firstBytes(id, 200)));
    return withItems(store, caller, std::move(runs.front()));
}

Result<std::vector<AgentRun>> listRuns(const Transaction& store, const Caller& caller, Paging paging, bool whole) {
    if (agentNumber(store, caller.agentId) == 0)
        return noSuchAgent(caller.agentId);
    // Anonymous callers cannot be told apart, so a run's id is all that keeps it private.
    if (caller.isAnonymous())
        return {};
    std::vector<AgentRun> runs =
        visibleRuns(store, caller, "ORDER BY number DESC LIMIT ? OFFSET ?", paging.limit, paging.offset);
    for (AgentRun& run : runs | std::views::take(whole ? runs.size() : 0))
        run = withItems(store, caller, std::move(run));
    return runs;
}

Result<Item> downloadItem(const Transaction& store, const Caller& caller, const std::string& runId,
                          const std::string& key, bool input) {
    return findRun(store, caller, runId).and_then([&](const AgentRun& run) -> Result<Item> {
        const std::vector<Item>& items = input ? run.inputs : run.outputs;
        const auto found = std::ranges::find(items, key, &Item::key);
        if (found == items.end())
            return notFound(Text::tr("This run has nothing under the key “%1”.").arg(firstBytes(key, 200)));
        Item item = *found;
        if (item.isFile()) {
            return readStoredFile(store, item.sha256).transform([&](QByteArray bytes) {
                item.bytes = std::move(bytes);
                return item;
            });
        }
        const bool text = item.type == SlotType::Text && item.value.is_string();
        item.filename = key + (text ? ".txt" : ".json");
        item.mediaType = text ? "text/plain" : "application/json";
        item.bytes =
            QByteArray::fromStdString(text ? std::string(item.value.get_string()) : writeIndentedJson(item.value));
        return item;
    });
}

} // namespace fusion
