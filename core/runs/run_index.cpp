#include "core/runs/run_index.h"

#include "core/runs/search_text.h"
#include "core/storage/database.h"
#include "core/text/json_fields.h"
#include "core/text/text.h"

#include <QRegularExpression>

#include <map>

namespace fusion {
namespace {

constexpr std::string_view summaryColumns =
    "id, turn_id, kind, started_at, duration, status, route, degraded, title, model, input_tokens, cached_tokens, "
    "output_tokens, cost, unpriced_calls, project, conversation_id, client, key_name, side_job, outline";

RunSummary summaryOf(const Row& row) {
    return {.id = row.text(0),
            .turnId = row.text(1),
            .kind = fromName<RequestKind>(row.text(2)).value_or(RequestKind::HumanTurn),
            .startedAt = WallTime(Milliseconds(row.integer(3))),
            .duration = Milliseconds(row.integer(4)),
            .status = fromName<RunStatus>(row.text(5)).value_or(RunStatus::Interrupted),
            .route = row.text(6),
            .degraded = row.integer(7) != 0,
            .title = row.text(8),
            .model = row.text(9),
            .usage = {.input = row.integer(10), .cachedInput = row.integer(11), .output = row.integer(12)},
            .cost = {row.real(13), static_cast<int>(row.integer(14))},
            .project = row.text(15),
            .conversationId = row.text(16),
            .client = row.text(17),
            .keyName = row.text(18),
            .sideJob = row.text(19),
            .outline = fromJson<StepOutline>(parseJson(row.text(20)).value_or(nullptr))};
}

std::vector<std::string> selectIds(Database& database, std::string_view sql) {
    std::vector<std::string> ids;
    database.forEach(sql, [&](const Row& row) { ids.push_back(row.text(0)); });
    return ids;
}

/// A request for a title names no folder, and may come before or after the one that does.
std::string settleProject(Database& database, const RunSummary& run) {
    if (!run.project.empty()) {
        if (!run.conversationId.empty()) {
            database.execute("UPDATE runs SET project = ? WHERE conversation_id = ? AND project = ''", run.project,
                             run.conversationId);
        }
        return run.project;
    }
    std::string project = database.text("SELECT project FROM runs WHERE id = ?", run.turnId).value_or("");
    if (project.empty() && !run.conversationId.empty()) {
        project =
            database.text("SELECT max(project) FROM runs WHERE conversation_id = ?", run.conversationId).value_or("");
    }
    return project;
}

/// The conditions on the first run of a turn, which is named `turn`.
std::string conditionsFor(const RunQuery& query, QVariantList& values) {
    std::string sql = "id = turn_id";
    const auto require = [&](const std::string& condition, std::initializer_list<std::string_view> texts = {}) {
        sql.append(" AND ").append(condition);
        for (const std::string_view text : texts)
            values << toQString(text);
    };
    const auto inSomeRun = [](const std::string& condition) {
        return "(" + condition + " OR EXISTS (SELECT 1 FROM runs WHERE turn_id = turn.id AND id <> turn_id AND " +
               condition + "))";
    };
    if (!query.turnId.empty())
        require("id = ?", {query.turnId});
    if (query.route)
        require("route = ?", {*query.route});
    if (query.withoutEvaluations)
        require("client <> ?", {evaluationClient});
    if (query.status == RunStatus::Succeeded)
        require("NOT " + inSomeRun("status <> 'succeeded'"));
    else if (query.status)
        require(inSomeRun("status = ?"), {nameOf(*query.status), nameOf(*query.status)});
    if (query.failedTool)
        require(inSomeRun("failed_tools > 0"));
    if (query.changedEdit)
        require(inSomeRun("review = 'changed_edit'"));

    // Two words are tested apart, because GLOB is far quicker than the subquery and rules out most rows.
    constexpr qsizetype wordsApart = 2;
    static const QRegularExpression wildcard(R"(([*?[]))");
    const QStringList words = toQString(foldedForSearch(query.text)).split(' ', Qt::SkipEmptyParts);
    for (QString word : words.mid(0, wordsApart)) {
        const std::string pattern = "*" + word.replace(wildcard, R"([\1])").toStdString() + "*";
        require(inSomeRun("search_text GLOB ?"), {pattern, pattern});
    }
    json::array others;
    for (const QString& word : words.mid(wordsApart))
        others.emplace_back(word.toStdString());
    if (!others.empty()) {
        require("NOT EXISTS (SELECT 1 FROM json_each(?) word WHERE NOT EXISTS"
                " (SELECT 1 FROM runs WHERE turn_id = turn.id AND instr(search_text, word.value)))",
                {writeJson(others)});
    }
    return sql;
}

void addLaterSteps(Database& database, TurnSummary& turn) {
    const auto add = [&](const Row& row) {
        const auto count = [&](int column) { return static_cast<int>(row.integer(column)); };
        turn += {.laterSteps = count(0),
                 .usage = {.input = row.integer(1), .cachedInput = row.integer(2), .output = row.integer(3)},
                 .cost = {row.real(4), count(5)},
                 .status = fromName<RunStatus>(row.text(6)).value_or(RunStatus::Interrupted),
                 .duration = WallTime(Milliseconds(row.integer(7))) - turn.first.startedAt,
                 .failedTools = count(8),
                 .panels = count(9),
                 .changedEdits = count(10)};
    };
    database.forEach("SELECT count(*), sum(input_tokens), sum(cached_tokens), sum(output_tokens), sum(cost),"
                     " sum(unpriced_calls), status, max(started_at + duration), sum(failed_tools),"
                     " sum(workers_met), sum(review = 'changed_edit')"
                     " FROM runs WHERE turn_id = ? AND id <> turn_id GROUP BY status",
                     add, turn.first.id);
}

void addGroupCosts(Database& database, std::vector<TurnSummary>& turns) {
    std::map<std::string, Cost> known;
    const auto costWhere = [&](const std::string& condition, const std::string& first, const std::string& second) {
        const auto [entry, isNew] = known.try_emplace(condition + first + '\n' + second);
        if (isNew) {
            database.forEach(
                "SELECT sum(cost), sum(unpriced_calls) FROM runs WHERE " + condition,
                [&](const Row& row) { entry->second = {row.real(0), static_cast<int>(row.integer(1))}; }, first,
                second);
        }
        return entry->second;
    };
    for (TurnSummary& turn : turns) {
        const RunSummary& run = turn.first;
        turn.projectCost =
            costWhere(run.client == evaluationClient ? "project = ? AND client = ?" : "project = ? AND client <> ?",
                      run.project, evaluationClient);
        if (!run.conversationId.empty())
            turn.conversationCost = costWhere("conversation_id = ? AND project = ?", run.conversationId, run.project);
    }
}

std::string_view reviewOf(const std::optional<PanelOutline>& panel) {
    if (!panel || !panel->isReview())
        return "";
    return !panel->sawEdit ? "answer" : panel->changed ? "changed_edit" : "edit";
}

} // namespace

IndexEntry indexEntry(const Run& run) {
    return {summarise(run), searchTextOf(run)};
}

void addToIndex(Database& database, const IndexEntry& entry) {
    const RunSummary& run = entry.summary;
    const StepOutline& outline = run.outline;
    database.execute("REPLACE INTO runs (" + std::string(summaryColumns) +
                         ", search_text, failed_tools, workers_met, review)"
                         " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                     run.id, run.turnId, nameOf(run.kind), run.startedAt, run.duration, nameOf(run.status), run.route,
                     run.degraded, run.title, run.model, run.usage.input, run.usage.cachedInput, run.usage.output,
                     run.cost.dollars, run.cost.unpricedCalls, settleProject(database, run), run.conversationId,
                     run.client, run.keyName, run.sideJob, jsonText(outline), entry.searchText, outline.failedTools(),
                     outline.panel.has_value(), reviewOf(outline.panel));
}

void removeFromIndex(Database& database, const std::string& id) {
    database.execute("DELETE FROM runs WHERE id = ?", id);
}

std::vector<std::string> indexedRunIds(Database& database) {
    return selectIds(database, "SELECT id FROM runs ORDER BY id");
}

std::vector<std::string> unfinishedRunIds(Database& database) {
    return selectIds(database, "SELECT id FROM runs WHERE status = 'running'");
}

std::vector<std::string> runIdsWithoutOutline(Database& database) {
    return selectIds(database, "SELECT id FROM runs WHERE outline IS NULL ORDER BY id DESC");
}

std::vector<TurnSummary> findTurns(Database& database, const RunQuery& query) {
    QVariantList values;
    const std::string conditions = conditionsFor(query, values);
    values << query.limit << query.offset;
    std::vector<TurnSummary> turns;
    database.run("SELECT " + std::string(summaryColumns) + " FROM runs turn WHERE " + conditions +
                     " ORDER BY started_at DESC LIMIT ? OFFSET ?",
                 values, [&](const Row& row) { turns.push_back(summariseTurn({summaryOf(row)})); });
    for (TurnSummary& turn : turns)
        addLaterSteps(database, turn);
    if (query.withGroupCosts)
        addGroupCosts(database, turns);
    return turns;
}

std::vector<RunSummary> findSteps(Database& database, const std::string& turnId) {
    std::vector<RunSummary> steps;
    database.forEach(
        "SELECT " + std::string(summaryColumns) + " FROM runs WHERE turn_id = ? AND id <> turn_id ORDER BY started_at",
        [&](const Row& row) { steps.push_back(summaryOf(row)); }, turnId);
    return steps;
}

ReviewCount countReviews(Database& database, WallTime since) {
    ReviewCount count;
    const auto read = [&](const Row& row) {
        count = {static_cast<int>(row.integer(0)), static_cast<int>(row.integer(1)), static_cast<int>(row.integer(2))};
    };
    database.forEach("SELECT count(*), sum(review <> 'answer'), sum(review = 'changed_edit') FROM runs"
                     " WHERE review <> '' AND started_at >= ? AND client <> ?",
                     read, since, evaluationClient);
    return count;
}

} // namespace fusion
