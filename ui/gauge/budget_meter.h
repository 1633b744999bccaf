#pragma once

#include "ui/gauge/budget_reading.h"

#include <QWidget>

namespace fusion {

/// One limit as a bar: used, assumed, reserved, and the mark at which panels stop.
class BudgetMeter : public QWidget {
    Q_OBJECT

public:
    explicit BudgetMeter(QWidget* parent = nullptr);

    void setReading(const BudgetReading& reading, WallTime now);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    BudgetReading reading_;
    QString reset_;
};

} // namespace fusion
