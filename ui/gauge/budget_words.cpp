#include "ui/gauge/budget_words.h"

#include "core/text/text.h"
#include "ui/widgets/figures.h"

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

QString againstLimit(const Cost& cost, const std::optional<double>& limit) {
    return (cost.unpricedCalls > 0 ? u"≈"_s : QString()) + Figures::dollars(cost.dollars) +
           (limit ? u" / "_s + Figures::dollars(*limit) : QString());
}

} // namespace

QString BudgetWords::spending(const BudgetStatus& budget) {
    return (budget.team ? tr("Team today %1 · month %2") : tr("Today %1 · month %2"))
        .arg(againstLimit(budget.dayCost, budget.costLimit), againstLimit(budget.monthCost, budget.monthlyCostLimit));
}

QStringList BudgetWords::shares(const BudgetStatus& budget) {
    QStringList lines;
    const auto add = [&](const QString& name, double day, std::optional<double> limit, double month) {
        const double share = budget.monthCost.dollars > 0 ? month / budget.monthCost.dollars : 0;
        lines << tr("%1: today %2 · month %3 (%4)")
                     .arg(name, againstLimit({day}, limit), Figures::dollars(month), Figures::percent(share));
    };
    if (budget.team) {
        lines << spending(budget) + u" · "_s + tr("gateways: %1").arg(budget.team->gateways);
        add(tr("This gateway"), budget.team->ownDayDollars, std::nullopt, budget.team->ownMonthDollars);
    }
    for (const auto& [name, key] : budget.keys)
        add(tr("Key %1").arg(toQString(name)), key.day, key.limit, key.month);
    return lines;
}

QString BudgetWords::offer(const BudgetStatus& budget) {
    QStringList parts;
    if (budget.offer.dollars > 0)
        parts << Figures::dollars(budget.offer.dollars);
    if (budget.offer.tokens > 0)
        parts << tr("%1 tokens").arg(Figures::tokens(budget.offer.tokens));
    if (budget.offer.calls > 0)
        parts << tr("%1 calls").arg(budget.offer.calls);
    return parts.isEmpty() ? QString() : tr("Allow %1 more today").arg(parts.join(u" + "_s));
}

} // namespace fusion
