#pragma once

#include "app/commands/console.h"
#include "app/commands/invocation.h"
#include "core/clients/client_setup.h"

// What connect and run share.
namespace fusion {

/// The first argument.
Result<CodingClient> namedClient(const Invocation& invocation);

GatewayPaths gatewayPaths(const GatewayOptions& options);

/// Of a gateway that clients can keep using, if one has the data folder.
std::optional<QString> lastingUrl(const GatewayOptions& options);

/// To the gateway at that address, or else at the configured one. It reports its own failure.
std::expected<Connection, ExitStatus> findConnection(const Invocation& invocation, const std::optional<QString>& url);

/// Who approves commands, for a client that has an automatic mode. Empty for any other.
std::string approvalNote(const ClientSetup& setup, Approver approver);

} // namespace fusion
