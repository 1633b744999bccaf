#pragma once

#include "core/chat/usage.h"
#include "core/config/settings.h"

namespace fusion {

/// What counts against the limits of cost and tokens.
struct Amount {
    double dollars = 0;
    std::int64_t tokens = 0;

    Amount& operator+=(const Amount& other) {
        dollars += other.dollars;
        tokens += other.tokens;
        return *this;
    }
};

/// What is added to the limits until the day ends.
struct Allowance {
    double dollars = 0;
    std::int64_t tokens = 0;
    int calls = 0;

    bool operator==(const Allowance&) const = default;
};

/// The calls of the current hour or day.
struct BudgetWindow {
    int used = 0;
    int limit = 0;
    int mark = 0;                     ///< No panel starts once used and reserved calls reach it.
    std::optional<WallTime> resetsAt; ///< None until the window's first call.
};

/// In dollars, of one of `server.keys`.
struct KeyStatus {
    double day = 0;
    double month = 0;
    double held = 0;
    std::optional<double> limit; ///< The day's.
};

struct TeamStatus {
    int gateways = 0; ///< That have used the store this month.
    double ownDayDollars = 0;
    double ownMonthDollars = 0;
    std::string problem; ///< Why the store cannot be used, while it cannot.
};

/// The budget at one moment, as the gauge shows it. In a team the figures are the team's.
struct BudgetStatus {
    BudgetWindow hour;
    BudgetWindow day;
    int reserved = 0; ///< Calls.
    Cost dayCost;
    std::int64_t dayTokens = 0;
    Cost monthCost;
    WallTime monthEnd;
    std::optional<double> costLimit; ///< The day's. Each limit includes the allowance.
    std::optional<double> monthlyCostLimit;
    std::optional<std::int64_t> tokenLimit;
    OnLimit onLimit = OnLimit::Refuse;
    std::string limitReason;    ///< Why panels are off now; empty while they may meet.
    bool onlyCallLimit = false; ///< That reason is a call limit, and no limit of cost or tokens.
    bool refusing = false;      ///< For that reason, all paid calls are refused.
    double downgradeAt = 1;
    Amount held;           ///< By calls and panels under way.
    double dayAssumed = 0; ///< The dollars that were counted at an assumed price.
    double monthAssumed = 0;
    Allowance allowance;
    Allowance offer; ///< What raising the limits for today would add. Nothing while panels may meet.
    std::map<std::string, KeyStatus> keys;
    std::optional<TeamStatus> team;
};

/// The ledger's totals for one local day, model, role, project and key.
struct UsageRow {
    std::string day; ///< YYYY-MM-DD.
    std::string model;
    std::string role; ///< A role's name, or "probe".
    int calls = 0;
    Usage usage; ///< Only input, cachedInput and output.
    Cost cost;
    std::string project;
    std::string keyName;
    bool byWorker = false; ///< So part of a panel's cost.
};

} // namespace fusion
