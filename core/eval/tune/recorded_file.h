#pragma once

#include "core/eval/results.h"
#include "core/eval/tasks/task_records.h"

// A task file whose rows already hold the models' answers.
namespace fusion {

struct RecordedAnswer {
    std::string model;
    std::string text;
    std::optional<bool> correct;
    std::optional<double> dollars;
};

struct RecordedRow {
    Task task;
    std::vector<RecordedAnswer> answers; ///< Without those that failed.
    std::vector<std::string> failedModels;
};

bool holdsRecordedAnswers(const TaskFile& file);
/// The error names the bad lines. A grader in the options outranks the rows' own "correct".
Result<std::vector<RecordedRow>> recordedRowsIn(const TaskFile& file, const TaskOptions& options);

/// Grades and prices the answers of the wanted models, or of all if none is named.
Result<Results> resultsOfRecorded(const std::vector<RecordedRow>& rows, const std::vector<std::string>& wanted,
                                  const Settings& settings);

} // namespace fusion
