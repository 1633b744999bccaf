#include "ui/gauge/budget_meter.h"

#include "ui/theme/shapes.h"
#include "ui/widgets/figures.h"
#include "ui/widgets/label.h"

#include <QPainter>

namespace fusion {

BudgetMeter::BudgetMeter(QWidget* parent) : QWidget(parent) {
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
}

void BudgetMeter::setReading(const BudgetReading& reading, WallTime now) {
    reading_ = reading;
    const bool counting = reading.resetsAt && *reading.resetsAt > now;
    reset_ = counting ? tr("resets in %1").arg(Figures::wait(*reading.resetsAt - now)) : QString();
    setAccessibleName(reading.name);
    setAccessibleDescription(reading.describe(now));
    update();
}

QSize BudgetMeter::sizeHint() const {
    return {22 * fontMetrics().height(), fontMetrics().height() + 14};
}

QSize BudgetMeter::minimumSizeHint() const {
    return {10 * fontMetrics().height(), sizeHint().height()};
}

void BudgetMeter::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    QRect line(0, 0, width(), fontMetrics().height());
    line.setLeft(drawLine(painter, line, accessibleName(), TextStyle::Small, Colour::Muted) + 6);
    line.setLeft(line.left() + drawLine(painter, line, reading_.figures(), TextStyle::SmallStrong, Colour::Text) + 6);
    if (QFontMetrics(fontFor(TextStyle::Small)).horizontalAdvance(reset_) <= line.width())
        drawLine(painter, line, reset_, TextStyle::Small, Colour::Muted, Qt::AlignRight);

    const auto x = [this](double part) { return width() * (part < reading_.limit ? part / reading_.limit : 1); };
    const auto bar = [&](double length, const QColor& fill) {
        if (length > 0)
            drawBox(painter, QRectF(0, height() - 9, std::max(length, 6.0), 6), fill, Qt::transparent, 3);
    };
    const Colour ink = reading_.used >= reading_.limit && reading_.unit != BudgetReading::Unit::Calls ? Colour::Error
                       : reading_.used >= reading_.mark                                               ? Colour::Warn
                                                                                                      : Colour::Accent;
    bar(width(), tint(Colour::Muted, 0.16));
    bar(x(reading_.used + reading_.reserved), tint(ink, 0.4));
    bar(x(reading_.used), colour(ink));
    // What was counted at an assumed price is striped.
    const double sure = x(reading_.used - reading_.assumed);
    painter.fillRect(QRectF(sure, height() - 9, x(reading_.used) - sure, 6),
                     QBrush(colour(Colour::Surface), Qt::BDiagPattern));
    drawBox(painter, QRectF(std::min(qRound(x(reading_.mark)), width() - 2), height() - 12, 2, 12),
            colour(Colour::Warn), Qt::transparent, 1);
}

} // namespace fusion
