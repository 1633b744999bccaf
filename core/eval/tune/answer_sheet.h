#pragma once

#include "core/eval/results.h"
#include "core/fusion/strategies/strategy.h"

// Each model's answer to each task, reduced to what a replay needs. It holds no reply's text.
namespace fusion {

struct SheetAnswer {
    ComparedAnswer compared;
    bool empty = false; ///< On a panel that is a failed call.
    bool correct = false;
    Cost cost;
};

struct SheetRow {
    std::string prompt;
    std::vector<std::optional<SheetAnswer>> answers; ///< By model. None if it is missing, failed or ungraded.
};

struct AnswerSheet {
    std::vector<std::string> models;
    std::vector<SheetRow> rows;
};

SheetAnswer sheetAnswerOf(const std::string& text, bool correct, Cost cost);
AnswerSheet sheetOfResults(const Results& results);

/// Leaves out the models that lack many answers, and then the tasks that lack any. It gives a sentence for each loss.
/// Counting a missing answer as wrong would make every panel look better than its models.
std::vector<std::string> dropIncomplete(AnswerSheet& sheet);

/// Refuses too few models or tasks to choose and to report on.
Result<void> checkEnough(const std::vector<std::string>& models, std::size_t tasks);

} // namespace fusion
