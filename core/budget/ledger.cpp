#include "core/budget/ledger.h"

#include "core/runs/run.h"
#include "core/storage/database.h"

#include <format>

namespace fusion {
namespace {

Cost costAt(const Row& row, int column) {
    return {row.real(column), static_cast<int>(row.integer(column + 1))};
}

constexpr std::string_view chargeColumns =
    "key_name, total(cost), sum(input_tokens + output_tokens), sum(counted), sum(assumed)";

Charge chargeAt(const Row& row, int column) {
    return {row.text(column),
            {row.real(column + 1), row.integer(column + 2)},
            static_cast<int>(row.integer(column + 3)),
            static_cast<int>(row.integer(column + 4))};
}

Spending readWindow(Database& database, std::string_view name) {
    Spending spending;
    database.forEach(
        std::format("SELECT budget_windows.started_at, first_row, {} FROM budget_windows JOIN ledger"
                    " ON id >= first_row WHERE name = ? GROUP BY key_name, assumed",
                    chargeColumns),
        [&](const Row& row) {
            const Charge charge = chargeAt(row, 2);
            spending.since = WallTime(Milliseconds(row.integer(0)));
            spending.firstRow = row.integer(1);
            spending.countedCalls += charge.countedCalls;
            spending.tokens += charge.amount.tokens;
            spending.booked.add(charge);
        },
        name);
    return spending;
}

} // namespace

void writeLedgerRow(Database& database, const LedgerRow& row) {
    database.execute("REPLACE INTO ledger (id, started_at, run_id, role, model, counted, outcome, input_tokens,"
                     " cached_tokens, output_tokens, cost, assumed, project, key_name)"
                     " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                     row.id, row.startedAt, row.runId, row.role, row.model, row.counted, row.outcome, row.usage.input,
                     row.usage.cachedInput, row.usage.output, row.cost.dollars, row.cost.unpricedCalls, row.project,
                     row.keyName);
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
        std::format("SELECT strftime('%Y%m', started_at / 1000, 'unixepoch', 'localtime') AS month, {} FROM ledger"
                    " WHERE started_at >= ? GROUP BY month, key_name, assumed",
                    chargeColumns),
        [&](const Row& row) { tally.months[static_cast<int>(row.integer(0))].add(chargeAt(row, 1)); }, month.start);
    return tally;
}

ChargesByMinute readCharges(Database& database, WallTime since) {
    ChargesByMinute charges;
    database.forEach(
        std::format("SELECT started_at / 60000 AS minute, {} FROM ledger WHERE started_at >= ? AND outcome != 'started'"
                    " GROUP BY minute, key_name, assumed",
                    chargeColumns),
        [&](const Row& row) { charges.emplace_back(std::chrono::minutes(row.integer(0)), chargeAt(row, 1)); }, since);
    return charges;
}

std::vector<UsageRow> readUsage(Database& database, WallTime since) {
    std::vector<UsageRow> rows;
    database.forEach(
        "SELECT date(started_at / 1000, 'unixepoch', 'localtime') AS day, model, role, count(*), sum(input_tokens),"
        " sum(cached_tokens), sum(output_tokens), total(cost), sum(assumed), project, key_name, min(run_id) != ''"
        " FROM ledger WHERE started_at >= ? AND outcome != 'started'"
        " GROUP BY day, model, role, project, key_name ORDER BY day, model, role, project, key_name",
        [&](const Row& row) {
            rows.push_back({.day = row.text(0),
                            .model = row.text(1),
                            .role = row.text(2),
                            .calls = static_cast<int>(row.integer(3)),
                            .usage = {.input = row.integer(4), .cachedInput = row.integer(5), .output = row.integer(6)},
                            .cost = costAt(row, 7),
                            .project = row.text(9),
                            .keyName = row.text(10),
                            .byWorker = row.integer(11) != 0 && isWorker(row.text(2))});
        },
        since);
    return rows;
}

} // namespace fusion
