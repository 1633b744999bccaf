#pragma once

#include "core/eval/evaluation.h"
#include "core/eval/report.h"

// An evaluation in words, the same for the terminal, the window and the HTML page.
namespace fusion {

struct ReportTable {
    std::string title;
    std::vector<std::vector<std::string>> rows; ///< The first is the header.
    std::string note;
};

std::vector<ReportTable> reportTables(const Results& results);

struct Outlook {
    std::vector<std::string> lines; ///< Who answers for each arm, the calls and the cost to expect, and the cap.
    std::string warning;            ///< Empty if the estimate is within the cap.
};

Outlook describeOutlook(const Evaluation& evaluation);
std::string describeProgress(const Evaluation& evaluation);
/// Why it ended before it was complete, and how to go on. Empty if it did not.
std::string describeEnding(const Evaluation& evaluation);

std::string describeArm(const Arm& arm);
std::string markWord(Mark mark);

} // namespace fusion
