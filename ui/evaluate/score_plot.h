#pragma once

#include "core/eval/report_summary.h"

#include <QWidget>

namespace fusion {

/// Score against cost: a numbered point with its 95% interval for each arm, and a legend beside them.
class ScorePlot : public QWidget {
    Q_OBJECT

public:
    explicit ScorePlot(QWidget* parent = nullptr);

    void setSummary(const ReportSummary& summary);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    int entryHeight() const;
    QString costText(double cost) const;
    QString figuresOf(const PlotPoint& point) const;
    void paintAxes(QPainter& painter, const QRect& area) const;
    void paintMarker(QPainter& painter, QPointF centre, std::size_t index) const;

    ReportSummary summary_;
    double lowest_ = 0;
    double highest_ = 1;
};

} // namespace fusion
