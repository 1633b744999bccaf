#pragma once

#include "core/eval/tasks/task_records.h"

namespace fusion {

/// What the tests of a suite share. It refers to the file.
struct PromptfooSuite {
    const TaskFile& file;
    json::array prompts; ///< With none, a test's variables are its prompt.
    json::value defaults;
};

bool isPromptfooTest(const json::object& fields);

/// The rows that a test stands for, with our own column names: one for each prompt and each value of a variable
/// that is a list.
std::expected<std::vector<json::object>, TaskFault> tasksOfTest(const json::object& fields, const PromptfooSuite& suite,
                                                                const TaskOptions& options);

} // namespace fusion
