#pragma once

#include "core/budget/budget_status.h"
#include "core/budget/tally.h"

#include <QFuture>

namespace fusion {

/// How a team's store knows this ledger.
struct TeamMembership {
    std::string id;
    int month = 0; ///< The last in which the store heard from it.
};

/// Where this machine's ledger and its sums are kept. Budget owns it, and calls it on the gateway's thread.
class BudgetStore {
public:
    virtual ~BudgetStore() = default;

    /// The sums as they were last recorded, with those of this month and later ones.
    virtual QFuture<BudgetTally> load(const Month& month) = 0;
    /// Adds or replaces a row, if one is given. The tally is what load() must give if the process dies next, so
    /// it counts every reservation as spent.
    virtual void record(const std::optional<LedgerRow>& row, const BudgetTally& tally) = 0;
    virtual QFuture<std::vector<UsageRow>> usageSince(WallTime time) = 0;
    /// Of the calls that had ended when it was asked.
    virtual QFuture<ChargesByMinute> chargesSince(WallTime time) = 0;

    virtual TeamMembership membership() = 0;
    virtual void keep(const TeamMembership& membership) = 0;
};

} // namespace fusion
