#include "core/budget/ledger.h"

#include "core/storage/database.h"

namespace fusion {
namespace {

Cost costAt(const Row& row, int column) {
    return {row.real(column), static_cast<int>(row.integer(column + 1))};
}

Spending readWindow(Database& database, std::string_view name) {
    Spending spending;
    database.forEach(
        "SELECT budget_windows.started_at, first_row, sum(counted), sum(input_tokens + output_tokens), total(cost),"
        " sum(assumed) FROM budget_windows JOIN ledger ON id >= first_row WHERE name = ? GROUP BY name",
        [&](const Row& row) {
            spending = {WallTime(Milliseconds(row.integer(0))), row.integer(1), static_cast<int>(row.integer(2)),
                        row.integer(3), costAt(row, 4)};
        },
        name);
    return spending;
}

} // namespace

void writeLedgerRow(Database& database, const LedgerRow& row) {
    database.execute("REPLACE INTO ledger (id, started_at, run_id, role, model, counted, outcome, input_tokens,"
                     " cached_tokens, output_tokens, cost, assumed) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                     row.id, row.startedAt, row.runId, row.role, row.model, row.counted, row.outcome, row.usage.input,
                     row.usage.cachedInput, row.usage.output, row.cost.dollars, row.cost.unpricedCalls);
}

void writeWindows(Database& database, const BudgetTally& tally) {
    for (const auto& [name, window] : {std::pair("hour", tally.hour), std::pair("day", tally.day)}) {
        if (window.since)
            database.execute("REPLACE INTO budget_windows (name, started_at, first_row) VALUES (?, ?, ?)", name,
                             window.since, window.firstRow);
    }
}

void closeInterruptedCalls(Database& database) {
    database.execute("UPDATE ledger SET outcome = 'interrupted' WHERE outcome = 'started'");
}

std::int64_t lastLedgerRow(Database& database) {
    return database.integer("SELECT max(id) FROM ledger");
}

BudgetTally readTally(Database& database, const Month& month) {
    BudgetTally tally{lastLedgerRow(database), readWindow(database, "hour"), readWindow(database, "day")};
    database.forEach(
        "SELECT strftime('%Y%m', started_at / 1000, 'unixepoch', 'localtime') AS month, total(cost), sum(assumed)"
        " FROM ledger WHERE started_at >= ? GROUP BY month",
        [&](const Row& row) { tally.months[static_cast<int>(row.integer(0))] = costAt(row, 1); }, month.start);
    return tally;
}

std::vector<UsageRow> readUsage(Database& database, WallTime since) {
    std::vector<UsageRow> rows;
    database.forEach(
        "SELECT date(started_at / 1000, 'unixepoch', 'localtime') AS day, model, role, count(*), sum(input_tokens),"
        " sum(cached_tokens), sum(output_tokens), total(cost), sum(assumed) FROM ledger"
        " WHERE started_at >= ? AND outcome != 'started' GROUP BY day, model, role ORDER BY day, model, role",
        [&](const Row& row) {
            rows.push_back({.day = row.text(0),
                            .model = row.text(1),
                            .role = row.text(2),
                            .calls = static_cast<int>(row.integer(3)),
                            .usage = {.input = row.integer(4), .cachedInput = row.integer(5), .output = row.integer(6)},
                            .cost = costAt(row, 7)});
        },
        since);
    return rows;
}

} // namespace fusion
