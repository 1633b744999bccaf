#pragma once

#include "core/budget/budget_status.h"

#include <map>
#include <string>

namespace fusion {

/// One upstream call.
struct LedgerRow {
    std::int64_t id = 0;
    WallTime startedAt;
    std::string runId;
    std::string role;
    std::string model;
    bool counted = false;
    std::string outcome = "started"; ///< While it is that, the usage and the cost are the call's reservation.
    Usage usage;
    Cost cost;
    std::string project;
    std::string keyName;
};

/// What calls of one key have used or reserved. Either all of them or none have an assumed price.
struct Charge {
    std::string keyName;
    Amount amount;
    int countedCalls = 0;
    int assumedCalls = 0;
};
using ChargesByMinute = std::vector<std::pair<WallTime, Charge>>;

Charge chargeOf(const LedgerRow& row);

struct Booked {
    Cost cost;
    double assumed = 0; ///< The dollars of that which were counted at an assumed price.
    std::map<std::string, double> byKey;

    void add(const Charge& charge);
};

/// What has been spent since a moment.
struct Spending {
    std::optional<WallTime> since; ///< None until the first call.
    std::int64_t firstRow = 0;
    int countedCalls = 0;
    std::int64_t tokens = 0;
    Booked booked;
};

/// The local calendar month that holds a moment.
struct Month {
    explicit Month(WallTime time);

    WallTime start;
    WallTime end;
    int number = 0; ///< As in 202603.
};

/// The ledger's sums that the limits apply to. A call belongs to the hour, day and month in which it started.
struct BudgetTally {
    static constexpr std::chrono::hours hourLength{1};
    static constexpr std::chrono::hours dayLength{24};

    std::int64_t lastRow = 0;
    Spending hour;
    Spending day;
    std::map<int, Booked> months; ///< By their numbers.
    Allowance allowance;
    WallTime allowanceEnd;

    /// Empties the hour, the day and the allowance if they have run out.
    void expire(WallTime now);
    /// Gives the call its id and counts it, in a new hour or day if it is their first.
    void open(LedgerRow& row);
    void addCost(const LedgerRow& row, int month);
    /// Later months count too, so that setting the clock back frees nothing.
    Booked bookedSince(int month) const;
};

} // namespace fusion
