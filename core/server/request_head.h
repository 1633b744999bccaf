#pragma once

#include "core/chat/protocol.h"
#include "core/chat/request.h"

namespace fusion {

/// What a request says before its body.
struct RequestHead {
    std::string method;
    std::string path; ///< Decoded, and without the query or a trailing slash.
    std::string query;
    Headers headers;
    bool readsChunks = true; ///< False for HTTP/1.0, where closing the connection ends a stream.
    bool keepsAlive = true;

    std::string_view header(std::string_view name) const;
    /// From the query, decoded. Empty if it is not there.
    std::string parameter(const char* name) const;
    /// The path without /v1, which clients leave out or double as often as they get it right.
    std::string_view apiPath() const;
    bool isAdmin() const { return path == "/admin" || path.starts_with("/admin/") || isForAgents(); }
    bool isForAgents() const { return path == "/agents" || path.starts_with("/agents/"); }
    /// Whether an agent's access mode decides who is served.
    bool isPublic() const { return path == "/public/agents" || path.starts_with("/public/agents/"); }
    /// Whether it is served without a key.
    bool isOpen() const { return method == "OPTIONS" || path == "/" || path == "/health" || path == "/openapi.json"; }
    /// The protocol whose shape an error takes.
    Protocol protocol() const;

    void setTarget(std::string_view target);
    void addHeader(std::string_view name, std::string_view value);
};

} // namespace fusion
