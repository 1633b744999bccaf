#pragma once

#include "core/text/json.h"

#include <array>

// What the client and the server of the Model Context Protocol share.
namespace fusion {

/// It has no handshake: each request names the revision and its sender in `_meta`.
constexpr std::string_view statelessRevision = "2026-07-28";
/// Those that begin with `initialize`, newest first. They do not differ in anything that tools and prompts need.
constexpr std::array<std::string_view, 4> handshakeRevisions{"2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"};

constexpr std::size_t maxMcpMessageMegabytes = 16;

/// The keys of `_meta` in the stateless revision.
namespace mcp_meta {
constexpr std::string_view revision = "io.modelcontextprotocol/protocolVersion";
constexpr std::string_view clientInfo = "io.modelcontextprotocol/clientInfo";
constexpr std::string_view clientCapabilities = "io.modelcontextprotocol/clientCapabilities";
constexpr std::string_view serverInfo = "io.modelcontextprotocol/serverInfo";
} // namespace mcp_meta

enum class RpcError {
    Parse = -32700,
    InvalidRequest = -32600,
    MethodNotFound = -32601,
    InvalidParameters = -32602,
    HeaderMismatch = -32020,
    MissingCapability = -32021,
    UnsupportedRevision = -32022,
};

/// A notification. With an `id` it is a request.
json::object rpcMessage(std::string_view method, json::object parameters);
json::object rpcResult(const json::value& id, json::object result);
json::object rpcError(const json::value& id, RpcError code, std::string_view message, json::value data = {});

/// This program's name and version.
json::object mcpIdentity();
/// A tool's result of one text.
json::object mcpTextResult(std::string_view text, bool failed);

/// The texts of a tool's result, and its structured data unless they already hold it. Images are not among them.
std::string mcpResultText(const json::value& result);

} // namespace fusion
