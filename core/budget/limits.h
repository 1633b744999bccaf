#pragma once

#include "core/budget/budget_status.h"

#include <vector>

// The limits of cost and tokens, and the words for having met them.
namespace fusion {

/// What counts against those limits.
struct Amount {
    double dollars = 0;
    std::int64_t tokens = 0;

    Amount& operator+=(const Amount& other) {
        dollars += other.dollars;
        tokens += other.tokens;
        return *this;
    }
};

/// One of them that the user has set.
struct Limit {
    enum class Kind { MonthlyCost, DailyCost, DailyTokens };

    Kind kind = Kind::DailyCost;
    double used = 0;
    double most = 0;
    std::optional<WallTime> liftsAt;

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

/// The one that lifts last comes first.
std::vector<Limit> limitsOf(const BudgetStatus& status);

/// Sets the reason why panels are off, and whether paid calls are refused too.
void applyLimits(BudgetStatus& status, double downgradeAt);

} // namespace fusion
