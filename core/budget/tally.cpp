#include "core/budget/tally.h"

#include "core/time/calendar.h"

namespace fusion {

Month::Month(WallTime time) {
    const QDate today = toDateTime(time).date();
    const QDate first(today.year(), today.month(), 1);
    start = toWallTime(first.startOfDay());
    end = toWallTime(first.addMonths(1).startOfDay());
    number = first.year() * 100 + first.month();
}

void BudgetTally::expire(WallTime now) {
    // A start that lies far ahead means that the clock was set back, and would otherwise hold for that long.
    if (hour.since && std::chrono::abs(now - *hour.since) >= hourLength)
        hour = {};
    if (day.since && now - *day.since >= dayLength)
        day = {};
    else if (day.since)
        day.since = std::min(*day.since, now);
}

void BudgetTally::open(LedgerRow& row) {
    row.id = ++lastRow;
    const auto count = [&](Spending& window) {
        if (!window.since)
            window = {row.startedAt, row.id};
        window.countedCalls += row.counted ? 1 : 0;
    };
    count(day);
    if (row.counted)
        count(hour);
}

void BudgetTally::addCost(const LedgerRow& row, int month) {
    months[month] += row.cost;
    if (day.since && row.id >= day.firstRow) {
        day.cost += row.cost;
        day.tokens += row.usage.total();
    }
}

Cost BudgetTally::costSince(int month) const {
    Cost total;
    for (auto entry = months.lower_bound(month); entry != months.end(); ++entry)
        total += entry->second;
    return total;
}

} // namespace fusion
