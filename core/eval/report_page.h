#pragma once

#include "core/eval/report_summary.h"

namespace fusion {

/// One HTML page that needs no other file and runs no script: the verdict, a plot of score against cost, the tables,
/// and every answer of `results` as text.
std::string reportPage(const ReportSummary& summary, const Results& results = {});

} // namespace fusion
