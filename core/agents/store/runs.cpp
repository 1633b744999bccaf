#include "core/agents/store/runs.h"

#include "core/agents/store/agents.h"
#include "core/agents/store/anonymous_runs.h"
#include "core/agents/store/run_items.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <ranges>

namespace fusion {
namespace {

std::vector<RunStep> stepsOf(const Transaction& store, const std::string& runId) {
    std::vector<RunStep> steps;
    store.database.forEach(
        "SELECT list, position, value FROM fusion_run_steps WHERE run_id = ? ORDER BY list, position",
        [&](const Row& row) { steps.push_back({row.text(0), row.integer(1), row.text(2)}); }, runId);
    return steps;
}

template <typename... Values>
std::vector<AgentRun> runsWhere(const Transaction& store, RunDetail detail, const std::string& condition,
                                const Values&... values) {
    std::vector<AgentRun> runs;
    std::vector<RunColumns> columns;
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
        columns.push_back({row.text(9), row.text(10), row.text(11)});
    };
    store.database.forEach(
        std::format("SELECT id, agent_id, agent_version_id, (SELECT v.number FROM agent_versions v WHERE v.id = "
                    "agent_version_id), origin, api_key_id, created_at, ended_at, status, error, {} FROM fusion_runs "
                    "WHERE {}",
                    detail == RunDetail::Whole ? "stages, governance_context" : "'[]', '{}'", condition),
        add, values...);
    // Not while the rows come: damage that a statement meets under another one cannot be repaired.
    for (auto [run, stored] : std::views::zip(runs, columns)) {
        if (detail == RunDetail::Whole && !run.endedAt)
            stored.steps = stepsOf(store, run.id);
        readColumns(stored, run);
    }
    return runs;
}

/// The one place that says which runs a caller sees.
template <typename... Values>
std::vector<AgentRun> visibleRuns(const Transaction& store, const Caller& caller, RunDetail detail,
                                  const std::string& rest, const Values&... values) {
    if (!caller.isPublic())
        return runsWhere(store, detail, "agent_id = ? " + rest, caller.agentId, values...);
    return runsWhere(store, detail,
                     "agent_id = ? AND origin = 'public' AND agent_version_id = ? AND api_key_id = ? " + rest,
                     caller.agentId, caller.versionId, caller.keyId, values...);
}

Result<AgentRun> visibleRun(const Transaction& store, const Caller& caller, RunDetail detail, const std::string& id) {
    std::vector<AgentRun> runs = visibleRuns(store, caller, detail, "AND id = ?", id);
    if (runs.empty())
        return notFound(Text::tr("This agent has no run “%1”.").arg(firstBytes(id, 200)));
    return std::move(runs.front());
}

void updateRun(const Transaction& store, const AgentRun& run, const RunColumns& columns) {
    store.database.execute("UPDATE fusion_runs SET ended_at = ?, status = ?, error = ?, stages = ?, governance_context "
                           "= ? WHERE id = ?",
                           run.endedAt, nameOf(run.status), columns.error, columns.stages, columns.governance, run.id);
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
        visibleRuns(store, caller, RunDetail::Whole, "AND idempotency_key = ? AND idempotency_key <> '' AND origin = ?",
                    idempotency.key, nameOf(caller.kind));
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
                           const StagedFiles& files, const Idempotency& idempotency, const AgentSettings& limits) {
    if (auto first = findRepeatedRun(store, caller, idempotency); !first || *first)
        return std::move(first).transform([](std::optional<AgentRun> found) { return std::move(*found); });
    return (caller.isPublic() ? checkPublicLimits(store, run.agentId, limits) : Result<void>())
        .and_then([&] { return caller.isAnonymous() ? makeRoomForAnonymousRun(store, run) : Result<void>(); })
        .and_then([&] { return insertInputs(store, run.id, run.inputs, files); })
        .and_then([&] {
            const RunColumns columns = columnsOf(run, store.redactor);
            store.database.execute("INSERT INTO fusion_runs VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, NULL, ?, ?, ?, ?, ?)",
                                   run.id, run.agentId, run.versionId, nameOf(run.origin), run.keyId, idempotency.key,
                                   idempotency.digest, run.createdAt, nameOf(run.status), columns.error, columns.stages,
                                   columns.governance, storedItemBytes(store, run.id) + bytesReservedForARun);
            return findRun(store, caller, run.id);
        });
}

void saveRunProgress(const Transaction& store, const RunProgress& progress) {
    const RunColumns columns = columnsOfProgress(progress, store.redactor);
    updateRun(store, progress.run, columns);
    for (const RunStep& step : columns.steps) {
        store.database.execute("INSERT INTO fusion_run_steps VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET value = "
                               "excluded.value WHERE value <> excluded.value",
                               progress.run.id, step.list, step.position, step.value);
    }
}

void saveRunEnd(const Transaction& store, const AgentRun& run, const RunColumns& columns) {
    store.database.execute("DELETE FROM fusion_run_steps WHERE run_id = ?", run.id);
    store.database.execute("UPDATE fusion_runs SET stored_bytes = ? WHERE id = ?",
                           storedItemBytes(store, run.id) + std::ssize(columns.stages) + std::ssize(columns.governance),
                           run.id);
    updateRun(store, run, columns);
}

void interruptUnfinishedRuns(const Transaction& store) {
    for (AgentRun& run : runsWhere(store, RunDetail::Whole, "ended_at IS NULL")) {
        run.stop(AgentRunStatus::Interrupted,
                 {ErrorKind::Unavailable, 503, Text::tr("The gateway stopped during this run. Start it again.")},
                 store.now);
        saveRunEnd(store, run, columnsOf(run, store.redactor));
    }
}

Result<AgentRun> findRun(const Transaction& store, const Caller& caller, const std::string& id) {
    return visibleRun(store, caller, RunDetail::Whole, id).transform([&](AgentRun run) {
        return withItems(store, caller, std::move(run));
    });
}

Result<std::vector<AgentRun>> listRuns(const Transaction& store, const Caller& caller, Paging paging) {
    if (agentNumber(store, caller.agentId) == 0)
        return noSuchAgent(caller.agentId);
    // Anonymous callers cannot be told apart, so a run's id is all that keeps it private.
    if (caller.isAnonymous())
        return {};
    std::vector<AgentRun> runs = visibleRuns(store, caller, RunDetail::Summary, "ORDER BY number DESC LIMIT ? OFFSET ?",
                                             paging.limit, paging.offset);
    for (AgentRun& run : runs)
        run = withItems(store, caller, std::move(run), RunDetail::Summary);
    return runs;
}

Result<Item> findItem(const Transaction& store, const Caller& caller, const std::string& runId, const std::string& key,
                      bool input) {
    return visibleRun(store, caller, RunDetail::Summary, runId).and_then([&](AgentRun run) -> Result<Item> {
        run = withItems(store, caller, std::move(run));
        const std::vector<Item>& items = input ? run.inputs : run.outputs;
        const auto found = std::ranges::find(items, key, &Item::key);
        if (found == items.end())
            return notFound(Text::tr("This run has nothing under the key “%1”.").arg(firstBytes(key, 200)));
        return *found;
    });
}

Result<AgentRun> deleteRun(const Transaction& store, const std::string& agentId, const std::string& id) {
    return visibleRun(store, {.agentId = agentId}, RunDetail::Summary, id)
        .and_then([&](AgentRun run) -> Result<AgentRun> {
            if (!run.endedAt)
                return conflict(Text::tr("%1 has not ended. Cancel it first.").arg(id));
            deleteItems(store, id);
            store.database.execute("DELETE FROM fusion_runs WHERE id = ?", id);
            return run;
        });
}

Result<int> deleteSomeRuns(const Transaction& store, const std::string& agentId, WallTime before) {
    if (agentNumber(store, agentId) == 0)
        return noSuchAgent(agentId);
    const std::vector<AgentRun> runs =
        runsWhere(store, RunDetail::Summary, "agent_id = ? AND created_at < ? AND ended_at IS NOT NULL LIMIT 16",
                  agentId, before);
    return static_cast<int>(std::ranges::count_if(
        runs, [&](const AgentRun& run) { return deleteRun(store, agentId, run.id).has_value(); }));
}

} // namespace fusion
