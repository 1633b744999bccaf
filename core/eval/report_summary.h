#pragma once

#include "core/eval/report_words.h"

namespace fusion {

struct PlotPoint {
    std::string name;
    std::string detail;
    std::optional<double> score;
    Interval interval;
    double cost = 0;
};

/// What the report of an evaluation or a tuning shows, in the window and on a page.
struct ReportSummary {
    std::string title;
    std::string verdict;
    std::vector<std::string> remarks;
    std::vector<PlotPoint> points;
    std::string costTitle;
    bool priced = true; ///< Otherwise the points' cost is a count of calls.
    std::vector<ReportTable> tables;

    /// Where the axis of cost ends, so that its quarters are round figures.
    double costReach() const;
};

ReportSummary summaryOf(const Results& results);

} // namespace fusion
