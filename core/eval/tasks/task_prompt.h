#pragma once

#include "core/eval/tasks/task_columns.h"
#include "core/eval/tasks/task_records.h"

namespace fusion {

/// What a row asks.
struct TaskPrompt {
    QString system;
    QString question;
    std::vector<std::pair<QString, QString>> choices; ///< Each with its letter. The question ends with them.
};

/// From the prompt or a list of chat messages, with the row's passage and choices. A row that names its grader was
/// written for this program, so only the columns that `options` name are added to its prompt.
std::expected<TaskPrompt, TaskFault> promptOf(const json::object& fields, const TaskOptions& options);

/// The letter of the choice that an expected answer stands for, or else nothing.
QString letterOfChoice(const TaskPrompt& prompt, const json::value& expected);

} // namespace fusion
