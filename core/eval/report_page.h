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

/// The start of a page: its style, its title, a first paragraph if there is one, and the tables.
std::string pageWithTables(const std::string& title, const std::string& lead, const std::vector<ReportTable>& tables);
/// Score against cost, which is in dollars if it is `priced`, and otherwise a count. There must be a point.
std::string plotOnPage(const std::vector<PlotPoint>& points, const std::string& costTitle, bool priced);

/// One HTML page that needs no other file and runs no script: the tables, a plot of score against cost,
/// and every answer as text.
std::string reportPage(const Results& results);

} // namespace fusion
