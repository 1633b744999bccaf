#pragma once

#include "core/eval/tune/answer_sheet.h"

// JSON Lines whose rows already hold the models' answers.
namespace fusion {

struct RecordedAnswer {
    std::string model;
    std::string text;
    std::optional<bool> correct;
    std::optional<double> dollars;
};

struct RecordedRow {
    Task task;
    bool namesGrader = false;
    std::vector<RecordedAnswer> answers; ///< Without those that failed.
    std::vector<std::string> failedModels;
};

/// No rows if the file holds no answers, and so may be a task file. The error names the bad lines.
Result<std::vector<RecordedRow>> parseRecorded(std::string_view bytes, const QString& fileName);
Result<std::vector<RecordedRow>> loadRecorded(const QString& file);

/// Grades and prices the answers of the wanted models, or of all if none is named.
Result<AnswerSheet> sheetOfRecorded(const std::vector<RecordedRow>& rows, const std::vector<std::string>& wanted,
                                    const Settings& settings);

} // namespace fusion
