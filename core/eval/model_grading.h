#pragma once

#include "core/eval/graders.h"

// What a model is asked when it grades by a rubric, and how its reply is read. It is never told who wrote an answer.
namespace fusion {

enum class Preference { First, Second, Neither };
constexpr auto enumNames(Preference) {
    return std::to_array<std::string_view>({"first", "second", "neither"});
}

std::string rubricQuestion(const Task& task, std::string_view answer);
Grade readRubricGrade(std::string_view reply);

std::string preferenceQuestion(const Task& task, std::string_view first, std::string_view second);
std::optional<Preference> readPreference(std::string_view reply);

/// From the two orders in which the answers were shown. A choice that follows the position is no preference.
Preference agreedPreference(Preference inOrder, Preference swapped);

} // namespace fusion
