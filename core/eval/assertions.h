#pragma once

#include "core/eval/graders.h"

// promptfoo's assertions on text, with promptfoo's meaning: "contains" minds case, and "equals" takes the whole reply.
namespace fusion {

bool isTextAssertion(std::string_view type);
std::string describeAssertion(const Assertion& assertion);

/// Correct if all hold, as with none they do.
Grade gradeAssertions(const std::vector<Assertion>& assertions, std::string_view answer);
std::optional<std::string> findAssertionFault(const Assertion& assertion);

} // namespace fusion
