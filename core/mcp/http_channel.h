#pragma once

#include "core/mcp/mcp_channel.h"
#include "core/upstream/http/transfer.h"

// What the two transports over HTTP share.
namespace fusion {

constexpr std::chrono::seconds mcpTimeToClose{5};

/// To the server's address, with its headers.
HttpRequest mcpHttpRequest(const McpServerSettings& server, std::optional<std::string> body);
/// A sentence about a status that is no success.
std::string mcpRefusal(const Transfer& transfer, std::string_view body);

/// For a server that has refused streamable HTTP. If it has no stream of events either, it fails with that `refusal`.
McpChannel* openSseChannel(const McpServerSettings& server, std::string refusal, Transport& transport, QObject* parent);

} // namespace fusion
