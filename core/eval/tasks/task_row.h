#pragma once

#include "core/eval/tasks/task_records.h"

namespace fusion {

/// `place` counts from 1, and is the id of a task that has none.
std::expected<Task, TaskFault> taskOf(const TaskRecord& record, std::size_t place, const TaskOptions& chosen);

} // namespace fusion
