#pragma once

#include "core/gateway/gateway_link.h"

namespace fusion {

/// Whether this is the second pass of a page's tests, in which the window attaches.
inline bool testsAttach() {
    return qEnvironmentVariableIsSet("FUSION_TEST_ATTACHED");
}

/// The window's link. To attach it, the host runs the gateway as `serve` would.
inline std::unique_ptr<GatewayLink> linkForTest(const GatewayOptions& options, std::unique_ptr<GatewayLink>& host,
                                                bool attached = testsAttach()) {
    if (!attached)
        return GatewayLink::start(options).value();
    host = GatewayLink::start(options).value();
    return GatewayLink::attach(options).value();
}

} // namespace fusion
