#pragma once

#include "core/eval/graders.h"

namespace fusion {

/// By the reply's final answer, or by its last number if it states none.
Grade gradeNumber(const Task& task, std::string_view answer);

} // namespace fusion
