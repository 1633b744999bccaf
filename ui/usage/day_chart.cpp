#include "ui/usage/day_chart.h"

#include "ui/theme/fonts.h"
#include "ui/theme/shapes.h"
#include "ui/usage/stacked_bar.h"
#include "ui/widgets/figures.h"

#include <QKeyEvent>
#include <QPainter>

#include <cmath>

using namespace Qt::StringLiterals;

namespace fusion {

ChartAxis ChartAxis::reaching(double highest, UsageMeasure measure) {
    constexpr int mostSteps = 4;
    if (measure == UsageMeasure::CacheHits)
        return {1.0 / mostSteps, mostSteps};
    if (highest <= 0)
        return {};
    const double least = std::max(highest / mostSteps, measure == UsageMeasure::Calls ? 1 : 0.0001);
    const double power = std::pow(10, std::floor(std::log10(least)));
    constexpr std::array factors{1, 2, 5, 10};
    const double step = power * *std::ranges::lower_bound(factors, std::min(least / power, 10.0));
    return {step, std::max(1, static_cast<int>(std::ceil(highest / step)))};
}

DayChart::DayChart(QWidget* parent) : QWidget(parent) {
    setFont(fontFor(TextStyle::Small));
    setFocusPolicy(Qt::TabFocus);
    setMouseTracking(true);
}

void DayChart::setDays(std::vector<UsageGroup> days, UsageMeasure measure) {
    const bool sameDays = days.size() == days_.size();
    days_ = std::move(days);
    measure_ = measure;
    double highest = 0;
    for (const UsageGroup& day : days_)
        highest = std::max(highest, day.totals.valueOf(measure));
    axis_ = ChartAxis::reaching(highest, measure);
    setAccessibleName(tr("%1 by day").arg(UsageGroups::title(measure)));
    point(sameDays ? pointed_ : std::nullopt);
}

QSize DayChart::minimumSizeHint() const {
    return {40 * fontMetrics().averageCharWidth(), 9 * fontMetrics().height()};
}

void DayChart::point(std::optional<int> day) {
    pointed_ = day && !days_.empty() ? std::optional(std::clamp<int>(*day, 0, std::ssize(days_) - 1)) : std::nullopt;
    setAccessibleDescription(pointed_ ? UsageGroups::describe(days_[*pointed_]) : QString());
    update();
}

void DayChart::keyPressEvent(QKeyEvent* event) {
    const int last = static_cast<int>(days_.size()) - 1;
    switch (event->key()) {
    case Qt::Key_Left: return point(pointed_.value_or(last + 1) - 1);
    case Qt::Key_Right: return point(pointed_.value_or(last) + 1);
    case Qt::Key_Home: return point(0);
    case Qt::Key_End: return point(last);
    default: QWidget::keyPressEvent(event);
    }
}

void DayChart::mouseMoveEvent(QMouseEvent* event) {
    if (!days_.empty() && plot().contains(event->position()))
        point(static_cast<int>((event->position().x() - plot().left()) / slot(0).width()));
    else
        point({});
}

void DayChart::focusInEvent(QFocusEvent*) {
    point(static_cast<int>(days_.size()) - 1);
}

void DayChart::focusOutEvent(QFocusEvent*) {
    point({});
}

void DayChart::leaveEvent(QEvent*) {
    if (!hasFocus())
        point({});
}

QString DayChart::axisLabel(int step) const {
    const double value = axis_.step * step;
    switch (measure_) {
    case UsageMeasure::Calls: return Figures::tokens(std::llround(value));
    case UsageMeasure::CacheHits: return Figures::percent(value);
    case UsageMeasure::Cost: break;
    }
    const int decimals = axis_.step >= 1 ? 0 : std::max(2, static_cast<int>(std::ceil(-std::log10(axis_.step))));
    return u'$' + QString::number(value, 'f', decimals);
}

int DayChart::axisWidth() const {
    return fontMetrics().horizontalAdvance(axisLabel(axis_.steps) + u'0') + 8;
}

std::vector<DayChart::LegendEntry> DayChart::legend() const {
    std::vector<LegendEntry> entries;
    QPoint next(axisWidth(), 0);
    const auto add = [&](const QString& title, std::optional<QColor> swatch) {
        const int needed = 16 + fontMetrics().horizontalAdvance(title);
        if (!entries.empty() && next.x() + needed > width())
            next = {axisWidth(), next.y() + fontMetrics().height()};
        entries.push_back({title, swatch, next});
        next.rx() += needed + 16;
    };
    if (measure_ == UsageMeasure::CacheHits) {
        add(tr("Share of prompt tokens read from the provider's cache"), colour(Colour::Accent));
        return entries;
    }
    for (std::size_t part = 0; part < UsageGroup().byRole.size(); ++part) {
        if (std::ranges::any_of(days_, [part](const UsageGroup& day) { return day.byRole.at(part).calls > 0; }))
            add(UsageGroups::partTitle(part), UsageGroups::partColour(part));
    }
    if (std::ranges::any_of(days_, [this](const UsageGroup& day) { return hasUnknownPart(day, measure_); }))
        add(tr("Price assumed"), std::nullopt);
    return entries;
}

int DayChart::legendTop() const {
    return height() - fontMetrics().height() - (legend_.empty() ? 0 : legend_.back().place.y());
}

/// The legend and the days lie below it, and the top leaves room for the mark of an unknown price.
QRectF DayChart::plot() const {
    const int line = fontMetrics().height();
    return {QPointF(axisWidth(), line), QPointF(width(), legendTop() - line - 14)};
}

QRectF DayChart::slot(int day) const {
    const QRectF whole = plot();
    const double width = whole.width() / static_cast<double>(days_.size());
    return {whole.left() + day * width, whole.top(), width, whole.height()};
}

void DayChart::paintEvent(QPaintEvent*) {
    if (days_.empty())
        return;
    legend_ = legend();
    QPainter painter(this);
    if (pointed_)
        drawBox(painter, slot(*pointed_), tint(Colour::Text, 0.06),
                hasFocus() ? colour(Colour::Accent) : Qt::transparent, 3);
    paintAxes(painter);
    for (int day = 0; day < std::ssize(days_); ++day)
        paintBar(painter, day);
    paintLegend(painter);
    if (pointed_)
        paintFigures(painter, *pointed_);
}

void DayChart::paintAxes(QPainter& painter) const {
    const QRectF area = plot();
    const int line = fontMetrics().height();
    painter.setPen(colour(Colour::Muted));
    for (int step = 0; step <= axis_.steps; ++step) {
        const double y = std::round(area.bottom() - area.height() * step / axis_.steps);
        painter.fillRect(QRectF(area.left(), y, area.width(), 1), tint(Colour::Border, step == 0 ? 1 : 0.5));
        painter.drawText(QRectF(0, y - line, area.left() - 8, 2 * line), Qt::AlignRight | Qt::AlignVCenter,
                         axisLabel(step));
    }
    const double labelWidth = fontMetrics().horizontalAdvance(days_.back().label + u"00"_s);
    const int stride = std::max(1, static_cast<int>(std::ceil(1.6 * labelWidth / slot(0).width())));
    for (int day = static_cast<int>(days_.size()) - 1; day >= 0; day -= stride) {
        const double left = std::min(slot(day).center().x() - labelWidth / 2, width() - labelWidth);
        painter.drawText(QRectF(left, area.bottom() + 5, labelWidth, line), Qt::AlignCenter, days_[day].label);
    }
}

void DayChart::paintBar(QPainter& painter, int day) const {
    constexpr double widestBar = 48;
    const QRectF room = slot(day);
    const double width = std::min(std::round(room.width() * 0.64), widestBar);
    drawStackedBar(painter, {std::round(room.center().x() - width / 2), room.top(), width, room.height()}, Qt::Vertical,
                   days_[day], measure_, axis_.top());
}

void DayChart::paintFigures(QPainter& painter, int day) const {
    const QString text = UsageGroups::describe(days_[day]);
    QRectF box(QPointF(std::round(slot(day).right()) + 8, 0), fontMetrics().size(0, text) + QSize(20, 16));
    if (box.right() > width())
        box.moveRight(std::round(slot(day).left()) - 8);
    drawBox(painter, box, colour(Colour::Surface), colour(Colour::Border));
    painter.setPen(colour(Colour::Text));
    painter.drawText(box.adjusted(10, 8, 0, 0), 0, text);
}

void DayChart::paintLegend(QPainter& painter) const {
    const int line = fontMetrics().height();
    for (const LegendEntry& entry : legend_) {
        const QPointF corner = entry.place + QPoint(0, legendTop());
        const QRectF swatch(corner + QPointF(0, (line - 10) / 2.0), QSizeF(10, 10));
        if (entry.swatch)
            drawBox(painter, swatch, *entry.swatch, Qt::transparent, 2);
        else
            drawUnknownMark(painter, swatch);
        painter.setPen(colour(Colour::Muted));
        painter.drawText(QRectF(corner + QPointF(16, 0), QSizeF(width(), line)), Qt::AlignVCenter, entry.title);
    }
}

} // namespace fusion
