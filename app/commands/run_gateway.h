#pragma once

#include "core/chat/error.h"
#include "core/gateway/gateway_options.h"

// The gateway behind `run`. The command turns into the client, so a gateway that it starts is a process of its own,
// which watches the clients that have left their process ids in the data folder.
namespace fusion {

/// Enrols this process as a client, and gives the address of the gateway. If none runs, it starts `serve --while-used`.
Result<QString> reachGatewayAsClient(const GatewayOptions& options);

/// Whether an enrolled client is still running. It forgets those that have ended.
bool hasLiveClients(const QString& dataFolder);

} // namespace fusion
