#include "core/runs/run_index.h"

#include "core/storage/database.h"
#include "core/text/json.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QRegularExpression>

namespace fusion {
namespace {

constexpr std::string_view summaryColumns = "id, turn_id, kind, started_at, duration, status, route, degraded, title, "
                                            "model, input_tokens, cached_tokens, output_tokens, cost, unpriced_calls";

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
            .cost = {row.real(13), static_cast<int>(row.integer(14))}};
}

QString foldedForSearch(std::string_view text) {
    // Qt folds slowly from the first letter that changes, and most text has none beyond ASCII.
    return toQString(lowered(text)).normalized(QString::NormalizationForm_KC).toCaseFolded().simplified();
}

std::vector<std::string> selectIds(Database& database, std::string_view sql) {
    std::vector<std::string> ids;
    database.forEach(sql, [&](const Row& row) { ids.push_back(row.text(0)); });
    return ids;
}

} // namespace

IndexEntry indexEntry(const Run& run) {
    constexpr std::size_t questionBytes = 2000;
    constexpr std::size_t answerBytes = 500;
    std::string text = run.id + " " + std::string(firstBytes(run.origin.question, questionBytes)) + " " +
                       std::string(firstBytes(run.answer, answerBytes));
    for (const auto& [role, seat] : run.seats)
        text.append(" ").append(seat.model);
    return {summarise(run), foldedForSearch(text).toStdString()};
}

void addToIndex(Database& database, const IndexEntry& entry) {
    const RunSummary& run = entry.summary;
    database.execute("REPLACE INTO runs (" + std::string(summaryColumns) +
                         ", search_text) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                     run.id, run.turnId, nameOf(run.kind), run.startedAt, run.duration, nameOf(run.status), run.route,
                     run.degraded, run.title, run.model, run.usage.input, run.usage.cachedInput, run.usage.output,
                     run.cost.dollars, run.cost.unpricedCalls, entry.searchText);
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

std::vector<TurnSummary> findTurns(Database& database, const RunQuery& query) {
    json::array words;
    for (const QString& word : foldedForSearch(query.text).split(' ', Qt::SkipEmptyParts))
        words.emplace_back(word.toStdString());
    const auto pattern = [&](std::size_t word) {
        static const QRegularExpression wildcard(R"(([*?[]))");
        return word < words.size()
                   ? "*" + toQString(words[word].as_string()).replace(wildcard, R"([\1])").toStdString() + "*"
                   : "*";
    };
    const std::string route = query.route.value_or("*");
    const std::string_view status = query.status ? nameOf(*query.status) : "%";

    std::vector<TurnSummary> turns;
    // Two words are tested apart, because GLOB is far quicker than the subquery and rules out most rows.
    database.forEach(
        "SELECT " + std::string(summaryColumns) +
            " FROM runs WHERE id = turn_id AND route GLOB ? AND status LIKE ?"
            " AND search_text GLOB ? AND search_text GLOB ?"
            " AND NOT EXISTS (SELECT 1 FROM json_each(?) WHERE NOT instr(search_text, value))"
            " ORDER BY started_at DESC LIMIT ? OFFSET ?",
        [&](const Row& row) { turns.push_back({.first = summaryOf(row)}); }, route, status, pattern(0), pattern(1),
        writeJson(words), query.limit, query.offset);
    for (TurnSummary& turn : turns) {
        database.forEach(
            "SELECT count(*) - 1, sum(input_tokens), sum(cached_tokens), sum(output_tokens), sum(cost),"
            " sum(unpriced_calls) FROM runs WHERE turn_id = ?",
            [&](const Row& row) {
                turn.laterSteps = static_cast<int>(row.integer(0));
                turn.usage = {.input = row.integer(1), .cachedInput = row.integer(2), .output = row.integer(3)};
                turn.cost = {row.real(4), static_cast<int>(row.integer(5))};
            },
            turn.first.id);
    }
    return turns;
}

std::vector<RunSummary> findSteps(Database& database, const std::string& turnId) {
    std::vector<RunSummary> steps;
    database.forEach(
        "SELECT " + std::string(summaryColumns) + " FROM runs WHERE turn_id = ? AND id != turn_id ORDER BY started_at",
        [&](const Row& row) { steps.push_back(summaryOf(row)); }, turnId);
    return steps;
}

} // namespace fusion
