#pragma once

#include "ui/usage/usage_groups.h"

#include <QWidget>

namespace fusion {

/// A value axis from zero, in round steps.
struct ChartAxis {
    double step = 1;
    int steps = 1;

    static ChartAxis reaching(double highest, UsageMeasure measure);
    double top() const { return step * steps; }
};

/// A bar for each day. Pointing at one, or the arrow keys, show its figures.
class DayChart : public QWidget {
    Q_OBJECT

public:
    explicit DayChart(QWidget* parent = nullptr);

    void setDays(std::vector<UsageGroup> days, UsageMeasure measure);
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    struct LegendEntry {
        QString title;
        std::optional<QColor> swatch; ///< None for the mark of an unknown price.
        QPoint place;                 ///< From the top of the legend's first row.
    };

    void point(std::optional<int> day);
    QString axisLabel(int step) const;
    int axisWidth() const;
    std::vector<LegendEntry> legend() const;
    int legendTop() const;
    QRectF plot() const;
    QRectF slot(int day) const;
    void paintAxes(QPainter& painter) const;
    void paintBar(QPainter& painter, int day) const;
    void paintFigures(QPainter& painter, int day) const;
    void paintLegend(QPainter& painter) const;

    std::vector<UsageGroup> days_;
    UsageMeasure measure_ = UsageMeasure::Calls;
    ChartAxis axis_;
    std::vector<LegendEntry> legend_; ///< As last painted.
    std::optional<int> pointed_;
};

} // namespace fusion
