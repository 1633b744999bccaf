#pragma once

#include "app/commands/invocation.h"

namespace fusion {

/// The arguments, or standard input if they are "-".
Result<std::string> typedQuestion(const Invocation& invocation);

/// The same, with piped input and each --file after it. They are quoted as code, so that the router reads none of them.
Result<std::string> questionWithInputs(const Invocation& invocation);

} // namespace fusion
