#include "ui/gauge/budget_reading.h"

#include "ui/widgets/figures.h"

#include <cmath>

using namespace Qt::StringLiterals;

namespace fusion {

std::vector<BudgetReading> BudgetReading::of(const BudgetStatus& budget) {
    std::vector<BudgetReading> readings;
    const auto add = [&](QString name, Unit unit, auto used, auto reserved, double assumed, auto limit,
                         std::optional<WallTime> resetsAt) {
        const auto most = static_cast<double>(limit);
        readings.push_back({std::move(name), unit, static_cast<double>(used), static_cast<double>(reserved), assumed,
                            most * budget.downgradeAt, most, resetsAt});
    };
    if (budget.costLimit)
        add(tr("Cost today"), Unit::Dollars, budget.dayCost.dollars, budget.held.dollars, budget.dayAssumed,
            *budget.costLimit, budget.day.resetsAt);
    if (budget.monthlyCostLimit)
        add(tr("Cost this month"), Unit::Dollars, budget.monthCost.dollars, budget.held.dollars, budget.monthAssumed,
            *budget.monthlyCostLimit, budget.monthEnd);
    if (budget.tokenLimit)
        add(tr("Tokens today"), Unit::Tokens, budget.dayTokens, budget.held.tokens, 0, *budget.tokenLimit,
            budget.day.resetsAt);
    for (const auto& [name, calls] :
         {std::pair(tr("Calls this hour"), budget.hour), std::pair(tr("Calls today"), budget.day)}) {
        add(name, Unit::Calls, calls.used, budget.reserved, 0, calls.limit, calls.resetsAt);
        readings.back().mark = calls.mark;
    }
    // Reservations come and go with every call, and the gauge must not flip with them.
    std::ranges::stable_sort(readings, std::greater(), [](const BudgetReading& reading) {
        return reading.limit > 0 ? reading.used / reading.limit : 1;
    });
    return readings;
}

QString BudgetReading::amount(double value) const {
    if (unit == Unit::Dollars)
        return Figures::dollars(value);
    return unit == Unit::Tokens ? Figures::tokens(std::llround(value)) : QString::number(std::llround(value));
}

QString BudgetReading::figures() const {
    return (assumed > 0 ? u"≈"_s : QString()) + amount(used) +
           (reserved > 0 ? u" + "_s + amount(reserved) : QString()) + u" / "_s + amount(limit);
}

QString BudgetReading::describe(WallTime now) const {
    QStringList sentences{
        tr("%1: %2 used, %3 reserved, limit %4.").arg(name, amount(used), amount(reserved), amount(limit))};
    if (assumed > 0)
        sentences << tr("%1 of it is at an assumed price.").arg(amount(assumed));
    sentences << tr("Panels stop at %1.").arg(amount(mark));
    if (resetsAt && *resetsAt > now)
        sentences << tr("It starts again in %1.").arg(Figures::wait(*resetsAt - now));
    return sentences.join(u' ');
}

} // namespace fusion
