#pragma once

#include "core/budget/budget_status.h"
#include "core/budget/tally.h"

// The table of every upstream call.
namespace fusion {

class Database;

void writeLedgerRow(Database& database, const LedgerRow& row);
/// Notes when, and with which row, the hour and the day began.
void writeWindows(Database& database, const BudgetTally& tally);
/// Ends the calls that an earlier process left open. They keep their reservations as their cost.
void closeInterruptedCalls(Database& database);

std::int64_t lastLedgerRow(Database& database);
BudgetTally readTally(Database& database, const Month& month);
ChargesByMinute readCharges(Database& database, WallTime since);
std::vector<UsageRow> readUsage(Database& database, WallTime since);

} // namespace fusion
