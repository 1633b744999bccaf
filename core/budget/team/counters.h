#pragma once

#include "core/budget/limits.h"
#include "core/budget/tally.h"

#include <map>

namespace fusion {

/// What a team adds up, by names such as "d20816 usd" for that day's cost, or "m key ci" for a key's in the month.
using Counters = std::map<std::string, double>;

void addCounters(Counters& sums, const Counters& more);

/// A team's hour, day and month. They are those of UTC, so that they are the same wherever its members are.
class TeamWindows {
public:
    /// At this time of the store's clock.
    explicit TeamWindows(WallTime time);

    std::int64_t dayNumber() const;
    int monthNumber() const;
    WallTime monthStart() const;

    void add(Counters& counters, const Charge& charge) const;
    std::string counterOf(const Limit& limit) const;
    bool isCurrent(std::string_view counter) const;
    /// Puts a team's figures in the place of one machine's. The store's clock is `ahead` of that machine's.
    void show(BudgetStatus& status, const Counters& spent, const Counters& held, Milliseconds ahead) const;

private:
    WallTime time_;
    std::chrono::year_month month_;
    std::string hour_;
    std::string day_;
};

} // namespace fusion
