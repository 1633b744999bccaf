#pragma once

#include "ui/gauge/budget_meter.h"
#include "ui/widgets/label.h"

namespace fusion {

/// The limit that is nearest, what has been spent, and in words what happens at the mark.
class BudgetGauge : public QWidget {
    Q_OBJECT

public:
    explicit BudgetGauge(Clock& clock, QWidget* parent = nullptr);

    void setBudget(const BudgetStatus& budget);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    Clock& clock_;
    BudgetStatus budget_;
    BudgetMeter* meter_;
    Label* cost_;
    Label* effect_;
    Alarm nextMinute_;
};

} // namespace fusion
