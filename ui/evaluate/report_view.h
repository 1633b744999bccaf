#pragma once

#include "core/eval/report_summary.h"

#include <QScrollArea>

class QVBoxLayout;

namespace fusion {

class Label;
class ScorePlot;

/// A report: its verdict, the plot, and the tables.
class ReportView : public QScrollArea {
    Q_OBJECT

public:
    /// `offer` stands between the verdict and the plot.
    explicit ReportView(QWidget* offer, QWidget* parent = nullptr);

    void setSummary(const ReportSummary& summary);

private:
    Label* verdict_;
    Label* remarks_;
    ScorePlot* plot_;
    QWidget* tables_;
    QVBoxLayout* column_;
};

} // namespace fusion
