#pragma once

#include "core/protocol/fitting/fitting.h"

// Other ways to ask for what a model has refused to be asked in the usual one.
namespace fusion {

/// The last step of fitRequest(). What it adds to the prompt comes after the last cache mark, since the next request
/// of the conversation will not hold it.
void applyWorkarounds(FittedRequest& request, const Target& target);

/// The same for what only the body can say. It comes after the provider's extra_body, which it outranks.
void applyWorkarounds(json::object& body, const Request& request, const Target& target, const Dialect& dialect);

} // namespace fusion
