#pragma once

#include "core/eval/task.h"

#include <optional>

// The graders that need only the answer's text.
namespace fusion {

struct Grade {
    std::optional<bool> correct; ///< None if the grader itself failed.
    std::string note;
};

/// For every grader but a rubric and those that run code.
Grade gradeText(const Task& task, std::string_view answer);

/// What is wrong with the task's pattern or schema, if anything.
std::optional<std::string> findGraderFault(const Task& task);

} // namespace fusion
