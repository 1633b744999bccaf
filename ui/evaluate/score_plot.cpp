#include "ui/evaluate/score_plot.h"

#include "core/text/text.h"
#include "ui/widgets/figures.h"
#include "ui/widgets/label.h"

#include <QPainter>

#include <cmath>

namespace fusion {
namespace {

constexpr int plotSteps = 4;
/// More entries than this get one line each, so that the plot fits a small screen.
constexpr std::size_t mostInRoomyLegend = 5;

Colour colourOfPoint(std::size_t index) {
    using enum Colour;
    static constexpr std::array colours{Architect,  Implementer, Critic,    Judge,
                                        FourthSeat, FifthSeat,   SixthSeat, SeventhSeat};
    return colours.at(index % colours.size());
}

} // namespace

ScorePlot::ScorePlot(QWidget* parent) : QWidget(parent) {
    setAccessibleName(tr("Score against cost"));
}

void ScorePlot::setSummary(const ReportSummary& summary) {
    summary_ = summary;
    double low = 1;
    double high = 0;
    QStringList spoken;
    for (const PlotPoint& point : summary.points) {
        spoken << toQString(point.name) + ": " + figuresOf(point);
        low = point.score ? std::min(low, point.interval.low) : low;
        high = point.score ? std::max(high, point.interval.high) : high;
    }
    // Close scores need a short axis. Its four steps are whole fives of points.
    const double span = low < high ? std::ceil((std::ceil(high * 20) - std::floor(low * 20)) / plotSteps) / 5 : 1;
    lowest_ = std::clamp(std::floor(low * 20) / 20, 0.0, 1 - span);
    highest_ = lowest_ + span;
    setAccessibleDescription(spoken.join('\n'));
    setFixedHeight(std::max(12 * fontMetrics().height(), static_cast<int>(summary.points.size()) * entryHeight()));
    update();
}

int ScorePlot::entryHeight() const {
    return fontMetrics().height() * (summary_.points.size() > mostInRoomyLegend ? 5 : 9) / 4;
}

QString ScorePlot::costText(double cost) const {
    return summary_.priced ? Figures::dollars(cost) : QString::number(cost, 'g', 3);
}

QString ScorePlot::figuresOf(const PlotPoint& point) const {
    if (!point.score)
        return tr("No graded answer");
    QStringList parts{Figures::percent(*point.score),
                      summary_.priced ? costText(point.cost) : tr("calls: %1").arg(costText(point.cost)),
                      toQString(point.detail)};
    parts.removeAll(QString());
    return parts.join(" · ");
}

void ScorePlot::paintAxes(QPainter& painter, const QRect& area) const {
    const int em = fontMetrics().height();
    for (int step = 0; step <= plotSteps; ++step) {
        const int x = area.left() + area.width() * step / plotSteps;
        const int y = area.bottom() - area.height() * step / plotSteps;
        painter.setPen(colour(Colour::Border));
        painter.drawLine(area.left(), y, area.right(), y);
        drawLine(painter, {0, y - em / 2, area.left() - 12, em},
                 Figures::percent(lowest_ + (highest_ - lowest_) * step / plotSteps), TextStyle::Small, Colour::Muted,
                 Qt::AlignRight);
        drawLine(painter, {x - 2 * em, area.bottom() + 8, 4 * em, em},
                 costText(summary_.costReach() * step / plotSteps), TextStyle::Small, Colour::Muted, Qt::AlignHCenter);
    }
    drawLine(painter, {area.left(), area.bottom() + 8 + em, area.width(), em},
             tr("%1. The lines are 95% intervals.").arg(toQString(summary_.costTitle)), TextStyle::Small, Colour::Muted,
             Qt::AlignHCenter);
}

void ScorePlot::paintMarker(QPainter& painter, QPointF centre, std::size_t index) const {
    const double radius = fontMetrics().height() * 0.6;
    painter.setPen(colour(Colour::Surface));
    painter.setBrush(colour(colourOfPoint(index)));
    const QRectF disc(centre - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius));
    painter.drawEllipse(disc);
    painter.setFont(fontFor(index + 1 < 10 ? TextStyle::SmallStrong : TextStyle::Small));
    painter.drawText(disc, Qt::AlignCenter, QString::number(index + 1));
}

void ScorePlot::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    const int em = fontMetrics().height();
    const int legend = std::min(width() * 11 / 20, 40 * em);
    const QRect area(QPoint(3 * em + 8, em / 2 + 2), QPoint(legend - 5 * em / 2, height() - 2 * em - 10));
    paintAxes(painter, area);
    painter.setRenderHint(QPainter::Antialiasing);
    const auto heightOf = [&](double score) {
        return area.bottom() - (score - lowest_) / (highest_ - lowest_) * area.height();
    };
    std::vector<std::pair<QPointF, std::size_t>> placed;
    for (std::size_t index = 0; index < summary_.points.size(); ++index) {
        const PlotPoint& point = summary_.points[index];
        const int top = static_cast<int>(index) * entryHeight() + 2;
        const bool roomy = summary_.points.size() <= mostInRoomyLegend;
        paintMarker(painter, QPointF(legend + em / 2.0, top + (roomy ? em : em / 2.0)), index);
        const QRect line(legend + em + 8, top, width() - legend - em - 8, em);
        const int taken = drawLine(painter, line, toQString(point.name), TextStyle::Strong, Colour::Text);
        drawLine(painter, roomy ? line.translated(0, em) : line.adjusted(taken + 8, 0, 0, 0), figuresOf(point),
                 TextStyle::Small, Colour::Muted);
        if (!point.score)
            continue;
        QPointF centre(area.left() + point.cost / summary_.costReach() * area.width(), heightOf(*point.score));
        // A point that would hide another stands beside it.
        while (
            std::ranges::any_of(placed, [&](const auto& other) { return QLineF(other.first, centre).length() < em; }))
            centre.rx() += 2;
        painter.setPen(QPen(tint(colourOfPoint(index), 0.6), 2));
        painter.drawLine(QLineF(centre.x(), heightOf(point.interval.low), centre.x(), heightOf(point.interval.high)));
        placed.emplace_back(centre, index);
    }
    for (const auto& [centre, index] : placed)
        paintMarker(painter, centre, index);
}

} // namespace fusion
