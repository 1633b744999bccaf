#pragma once

#include "core/gateway/gateway_options.h"

namespace fusion {

/// Prints where the gateway listens, its folders, and a curl command that works as pasted.
void announce(const GatewayStatus& status);

} // namespace fusion
