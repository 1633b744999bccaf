#pragma once

#include "core/chat/error.h"
#include "core/gateway/gateway_options.h"

// The gateway behind `run`. The command turns into the client, so a gateway that it starts is a process of its own,
// which watches the clients that have left their process ids in the data folder.
namespace fusion {

class Gateway;

/// Enrols this process as a client, and gives the address of the gateway. If none runs, it starts `serve --while-used`.
Result<QString> reachGatewayAsClient(const GatewayOptions& options);

/// Drains the gateway once the last enrolled client has ended, and no command is visiting.
void drainOnceUnused(Gateway& gateway);

} // namespace fusion
