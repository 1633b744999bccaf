#pragma once

#include "core/budget/budget_status.h"

#include <QCoreApplication>

namespace fusion {

/// What the gauge, the tray, the banner and the Usage page say of the budget.
class BudgetWords {
    Q_DECLARE_TR_FUNCTIONS(fusion::BudgetWords)

public:
    /// As in "Today $4.20 / $15.00 · month $31.00".
    static QString spending(const BudgetStatus& budget);
    /// The team's total and each key's share, a line each. Empty without a team or keys.
    static QStringList shares(const BudgetStatus& budget);
    /// The button that raises the limits for today. Empty if that would not help.
    static QString offer(const BudgetStatus& budget);
};

} // namespace fusion
