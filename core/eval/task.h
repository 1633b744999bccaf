#pragma once

#include "core/text/enum_names.h"
#include "core/time/clock.h"

#include <array>
#include <string>
#include <vector>

namespace fusion {

enum class Grader { Exact, Number, Contains, Regex, JsonSchema, Rubric, Command, Answer, PythonTests, Assertions };
constexpr auto enumNames(Grader) {
    return std::to_array<std::string_view>({"exact", "number", "contains", "regex", "json_schema", "rubric", "command",
                                            "answer", "python_tests", "assertions"});
}

/// One of promptfoo's checks on the text of an answer.
struct Assertion {
    std::string type; ///< As promptfoo names it, without "not-".
    bool negated = false;
    std::vector<std::string> values;

    bool operator==(const Assertion&) const = default;
};

/// One question, and how to tell a right answer.
struct Task {
    std::string id; ///< The file's own, or else the task's place in it, from 1.
    std::string prompt;
    std::string system;
    Grader grader = Grader::Exact;
    std::string expected; ///< The text, number, pattern, schema, rubric, command or tests.
    double tolerance = 0;
    Milliseconds timeout = std::chrono::seconds(30);
    std::string entryPoint;            ///< The Python function that the prompt begins and the tests check.
    std::vector<Assertion> assertions; ///< Beside a rubric, they must hold too.

    bool runsCode() const { return grader == Grader::Command || grader == Grader::PythonTests; }
    bool operator==(const Task&) const = default;
};

} // namespace fusion
