#pragma once

#include "core/eval/task.h"

#include <QString>

#include <optional>

namespace fusion {

/// What a column of a task file can hold.
enum class Column { Prompt, Expected, Grader, Id, System, Context, Choices, Tolerance, Timeout, EntryPoint };
constexpr auto enumNames(Column) {
    return std::to_array<std::string_view>({"prompt", "expected", "grader", "id", "system", "context", "choices",
                                            "tolerance", "timeout_s", "entry_point"});
}

/// What a person says about how to read a task file.
struct TaskOptions {
    std::vector<std::pair<Column, QString>> columns; ///< Several for one purpose are joined, in this order.
    std::optional<Grader> grader;                    ///< For every task.
    std::optional<std::size_t> limit;
    int seed = 0;
    bool skipUnsupported = false;
};

} // namespace fusion
