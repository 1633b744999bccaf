#pragma once

#include "core/eval/tasks/task_records.h"

namespace fusion {

/// Whether the file is promptfoo's: a configuration, tests with `vars` or `assert`, or a table with `__expected`.
bool isPromptfoo(const TaskFile& file);

/// A record for each test under each prompt. The suite's providers are ignored, since the arms take their place.
Result<std::vector<TaskRecord>> promptfooRecords(const TaskFile& file, const TaskOptions& options);

} // namespace fusion
