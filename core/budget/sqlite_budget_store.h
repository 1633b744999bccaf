#pragma once

#include "core/budget/budget_store.h"
#include "core/budget/ledger_journal.h"

#include <QObject>

namespace fusion {

class Storage;

/// The budget of one machine. A row goes into the journal at once, and into the database when the storage
/// thread gets to it.
class SqliteBudgetStore final : public QObject, public BudgetStore {
public:
    explicit SqliteBudgetStore(Storage& storage);

    QFuture<BudgetTally> load(const Month& month) override;
    void record(const std::optional<LedgerRow>& row, const BudgetTally& tally) override;
    QFuture<std::vector<UsageRow>> usageSince(WallTime time) override;
    QFuture<ChargesByMinute> chargesSince(WallTime time) override;
    TeamMembership membership() override;
    void keep(const TeamMembership& membership) override;

private:
    /// Puts the journal into the database, and gives its tally.
    std::optional<BudgetTally> replay();
    void append(const std::optional<LedgerRow>& row, const BudgetTally& tally);

    Storage& storage_;
    LedgerJournal journal_;
    std::optional<BudgetTally> last_;
    QFuture<bool> previousFileSaved_; ///< Finishes when the database has all rows of the journal's previous file.
};

} // namespace fusion
