#pragma once

#include "core/budget/budget_status.h"

#include <QCoreApplication>

namespace fusion {

/// One limit and how much of it is gone, in its own unit.
struct BudgetReading {
    Q_DECLARE_TR_FUNCTIONS(fusion::BudgetReading)

public:
    enum class Unit { Dollars, Tokens, Calls };

    QString name;
    Unit unit = Unit::Calls;
    double used = 0;
    double reserved = 0;
    double assumed = 0; ///< A part of what is used.
    double mark = 0;
    double limit = 0;
    std::optional<WallTime> resetsAt;

    /// The one nearest to its limit first, and money first among equals.
    static std::vector<BudgetReading> of(const BudgetStatus& budget);

    /// As in "$4.20 + $0.30 / $15".
    QString figures() const;
    QString describe(WallTime now) const;

private:
    QString amount(double value) const;
};

} // namespace fusion
