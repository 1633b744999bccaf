#pragma once

#include "core/budget/budget_status.h"

#include <vector>

// The limits of cost and tokens, and the words for having met them.
namespace fusion {

/// One of them that the user has set.
struct Limit {
    enum class Kind { MonthlyCost, DailyCost, DailyTokens, KeyCost };

    Kind kind = Kind::DailyCost;
    double used = 0;
    double most = 0;
    std::optional<WallTime> liftsAt;
    double held = 0;
    std::string keyName;

    double partOf(const Amount& amount) const;
    /// Whether what is used, and this much more, comes to this share of the limit.
    bool isReachedWith(double more, double share = 1) const;
    bool isPassedWith(double more) const;

    /// As in "$4.50 of the daily cost limit of $5.00 is spent."
    std::string describeUse() const;
    /// Why a call is refused, when that ends, and how to raise the limit.
    std::string describeRefusal() const;
    /// The same, for a limit whose rest is reserved.
    std::string describeReserved() const;
    std::string describeUnaffordablePanel() const;
};

/// Those that bind every call. The one that lifts last comes first.
std::vector<Limit> limitsOf(const BudgetStatus& status);
std::optional<Limit> limitOfKey(const BudgetStatus& status, const std::string& keyName);

/// Sets the reason why panels are off, whether paid calls are refused too, and what would lift that for today.
void applyLimits(BudgetStatus& status);

} // namespace fusion
