#pragma once

#include "core/eval/tasks/task_records.h"

namespace fusion {

/// From the short form of a CSV cell, such as "contains: Paris". With no type it is "equals".
json::object assertionInCell(const QString& cell);

/// Whether a cell can only be meant as an assertion, whatever its column is called.
bool isTypedAssertion(const QString& cell);

/// Sets the task's grader, expectation and assertions. An item is an assertion's object, or its short form.
std::expected<void, TaskFault> readAssertions(const json::array& written, Task& task);

} // namespace fusion
