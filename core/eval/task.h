#pragma once

#include "core/text/enum_names.h"
#include "core/time/clock.h"

#include <array>
#include <string>

namespace fusion {

enum class Grader { Exact, Number, Contains, Regex, JsonSchema, Rubric, Command };
constexpr auto enumNames(Grader) {
    return std::to_array<std::string_view>(
        {"exact", "number", "contains", "regex", "json_schema", "rubric", "command"});
}

/// One question, and how to tell a right answer.
struct Task {
    std::string id; ///< The file's own, or else the task's place in it, from 1.
    std::string prompt;
    std::string system;
    Grader grader = Grader::Exact;
    std::string expected; ///< The text, number, pattern, schema, rubric or command.
    double tolerance = 0;
    Milliseconds timeout = std::chrono::seconds(30);

    bool operator==(const Task&) const = default;
};

} // namespace fusion
