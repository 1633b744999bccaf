#pragma once

#include "core/chat/usage.h"
#include "core/config/settings.h"

namespace fusion {

/// The calls of the current hour or day.
struct BudgetWindow {
    int used = 0;
    int limit = 0;
    int mark = 0;                     ///< No panel starts once used and reserved calls reach it.
    std::optional<WallTime> resetsAt; ///< None until the window's first call.
};

/// The budget at one moment, as the gauge shows it.
struct BudgetStatus {
    BudgetWindow hour;
    BudgetWindow day;
    int reserved = 0;
    Cost dayCost;
    std::int64_t dayTokens = 0;
    Cost monthCost;
    WallTime monthEnd;
    std::optional<double> costLimit; ///< The day's.
    std::optional<double> monthlyCostLimit;
    std::optional<std::int64_t> tokenLimit;
    OnLimit onLimit = OnLimit::Refuse;
    std::string limitReason;    ///< Why panels are off now; empty while they may meet.
    bool onlyCallLimit = false; ///< That reason is a call limit, and no limit of cost or tokens.
    bool refusing = false;      ///< For that reason, all paid calls are refused.
};

/// The ledger's totals for one local day, model and role.
struct UsageRow {
    std::string day; ///< YYYY-MM-DD.
    std::string model;
    std::string role; ///< A role's name, or "probe".
    int calls = 0;
    Usage usage; ///< Only input, cachedInput and output.
    Cost cost;
};

} // namespace fusion
