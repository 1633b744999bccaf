#include "core/budget/tally.h"

#include "core/time/calendar.h"

namespace fusion {

Charge chargeOf(const LedgerRow& row) {
    return {row.keyName, {row.cost.dollars, row.usage.total()}, row.counted ? 1 : 0, row.cost.unpricedCalls};
}

void Booked::add(const Charge& charge) {
    cost += {charge.amount.dollars, charge.assumedCalls};
    assumed += charge.assumedCalls > 0 ? charge.amount.dollars : 0;
    if (!charge.keyName.empty())
        byKey[charge.keyName] += charge.amount.dollars;
}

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
    if (now >= allowanceEnd || allowanceEnd - now > dayLength)
        allowance = {};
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
    months[month].add(chargeOf(row));
    if (day.since && row.id >= day.firstRow) {
        day.booked.add(chargeOf(row));
        day.tokens += row.usage.total();
    }
}

Booked BudgetTally::bookedSince(int month) const {
    Booked total;
    for (auto entry = months.lower_bound(month); entry != months.end(); ++entry) {
        total.cost += entry->second.cost;
        total.assumed += entry->second.assumed;
        for (const auto& [name, dollars] : entry->second.byKey)
            total.byKey[name] += dollars;
    }
    return total;
}

} // namespace fusion
