#pragma once

#include "core/eval/results.h"

// The results of past evaluations and tunings, one private file each in evaluations/reports. A report's words are
// made when it is shown, so they follow the language. Any thread may call these.
namespace fusion {

struct KeptReport {
    QString path;
    std::string file; ///< The task file.
    WallTime time;
    bool tuning = false;
    int tasks = 0;
};

/// Secrets are masked. The same results are kept once, with the newest time.
Result<KeptReport> keepReport(const QString& dataFolder, const Results& results, bool tuning, WallTime now);
/// The newest first. It reads only the first line of each.
std::vector<KeptReport> keptReports(const QString& dataFolder);
Result<Results> readKeptReport(const QString& path);

} // namespace fusion
