#pragma once

#include "core/budget/budget_status.h"
#include "core/budget/tally.h"

#include <QFuture>

namespace fusion {

/// Where the ledger and its sums are kept. Budget owns it, and calls it on the gateway's thread.
class BudgetStore {
public:
    virtual ~BudgetStore() = default;

    /// The sums as they were last recorded, with those of this month and later ones.
    virtual QFuture<BudgetTally> load(const Month& month) = 0;
    /// Adds or replaces a row, if one is given. The tally is what load() must give if the process dies next, so
    /// it counts every reservation as spent. The future finishes once that holds.
    virtual QFuture<void> record(const std::optional<LedgerRow>& row, const BudgetTally& tally) = 0;
    virtual QFuture<std::vector<UsageRow>> usageSince(WallTime time) = 0;
};

} // namespace fusion
