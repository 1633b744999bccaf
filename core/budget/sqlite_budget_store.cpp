#include "core/budget/sqlite_budget_store.h"

#include "core/budget/ledger.h"
#include "core/storage/database.h"
#include "core/storage/private_files.h"
#include "core/storage/storage.h"
#include "core/text/json.h"
#include "core/text/strings.h"
#include "core/time/background.h"

#include <QSysInfo>

#include <ranges>

namespace fusion {
namespace {

QString membershipFile(const Storage& storage) {
    return storage.folder() + "/team.json";
}

std::string machineDigest() {
    return sha256Of(QSysInfo::machineUniqueId().toStdString());
}

} // namespace

SqliteBudgetStore::SqliteBudgetStore(Storage& storage) : storage_(storage), journal_(storage.folder()) {
    connect(&storage, &Storage::databaseReplaced, this, [this] {
        // The journal may have gone with the database.
        if (last_)
            append(std::nullopt, *last_);
        replay();
    });
}

QFuture<BudgetTally> SqliteBudgetStore::load(const Month& month) {
    last_ = replay();
    return storage_.query([month, journalled = last_](Database& database) {
        closeInterruptedCalls(database);
        // A journal that is behind the database is one that could not be written.
        return journalled && journalled->lastRow >= lastLedgerRow(database) ? *journalled : readTally(database, month);
    });
}

std::optional<BudgetTally> SqliteBudgetStore::replay() {
    const LedgerJournal::Contents contents = journal_.read();
    storage_.post([contents](Database& database) {
        for (const LedgerRow& row : contents.rows | std::views::values)
            writeLedgerRow(database, row);
        if (contents.tally && contents.tally->lastRow >= lastLedgerRow(database))
            writeWindows(database, *contents.tally);
    });
    return contents.tally;
}

void SqliteBudgetStore::record(const std::optional<LedgerRow>& row, const BudgetTally& tally) {
    append(row, tally);
    if (row)
        storage_.post([row](Database& database) { writeLedgerRow(database, *row); });
    if (!last_ || last_->hour.since != tally.hour.since || last_->day.since != tally.day.since)
        storage_.post([tally](Database& database) { writeWindows(database, tally); });
    last_ = tally;
}

void SqliteBudgetStore::append(const std::optional<LedgerRow>& row, const BudgetTally& tally) {
    if (journal_.isFull() && previousFileSaved_.isFinished()) {
        journal_.rotate();
        previousFileSaved_ = storage_.query([](Database&) { return true; });
    }
    if (const Result<void> written = journal_.append(row, tally); !written)
        storage_.post([message = written.error().message](Database& database) { database.noteFailure(message); });
}

QFuture<std::vector<UsageRow>> SqliteBudgetStore::usageSince(WallTime time) {
    return onThisThread(storage_.query([time](Database& database) { return readUsage(database, time); }));
}

QFuture<ChargesByMinute> SqliteBudgetStore::chargesSince(WallTime time) {
    return onThisThread(storage_.query([time](Database& database) { return readCharges(database, time); }));
}

/// A data folder that was copied to another machine is another member there.
TeamMembership SqliteBudgetStore::membership() {
    const json::value kept = parseJson(readFile(membershipFile(storage_)).value_or("")).value_or(nullptr);
    if (stringAt(kept, "machine") == machineDigest() && !stringAt(kept, "id").empty())
        return {std::string(stringAt(kept, "id")), static_cast<int>(integerAt(kept, "month").value_or(0))};
    TeamMembership made{randomHex(16)};
    keep(made);
    return made;
}

void SqliteBudgetStore::keep(const TeamMembership& membership) {
    const json::value fields{
        {"format", 1}, {"id", membership.id}, {"machine", machineDigest()}, {"month", membership.month}};
    if (const Result<void> written = writePrivateFile(membershipFile(storage_), writeIndentedJson(fields)); !written)
        storage_.post([message = written.error().message](Database& database) { database.noteFailure(message); });
}

} // namespace fusion
