#pragma once

#include "core/eval/report_summary.h"
#include "core/eval/tune/tuning.h"

// A tuning in words, and as JSON.
namespace fusion {

std::vector<ReportTable> tuningTables(const Tuning& tuning);
/// What to use and why, and what more tasks could settle.
std::vector<std::string> describeRecommendation(const Tuning& tuning);
/// Score against cost in lines of text, with the numbers of the table's rows.
std::string tuningPlot(const Tuning& tuning);
ReportSummary summaryOf(const Tuning& tuning, const QString& file);
json::value tuningToJson(const Tuning& tuning);

/// As the configuration writes a panel. `models` are the names that the line-up's numbers stand for.
json::object panelDocument(const Lineup& lineup, const std::vector<std::string>& models);

/// The figure for one task would be too small to read.
inline double costOfThousand(const Showing& showing) {
    return showing.cost.dollars * 1000 / showing.tasks();
}

} // namespace fusion
