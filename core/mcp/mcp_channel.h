#pragma once

#include "core/chat/error.h"
#include "core/config/settings.h"
#include "core/mcp/mcp_protocol.h"

#include <QObject>

namespace fusion {

class Transport;

/// Carries JSON-RPC messages to one MCP server and back. Its parent owns it, so that it can end the
/// connection properly after its session has gone. It lives on the gateway's thread.
class McpChannel : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    /// No signal comes from inside this call.
    virtual void send(const json::value& message) = 0;
    virtual void setProtocolVersion(const std::string&) {}
    /// Tells it of a tool that the server lists. Gives false if the tool cannot be called over this channel.
    virtual bool carries(const json::value&) { return true; }
    /// Ends the connection, and deletes the channel once that is done.
    virtual void close() = 0;
    /// What the server wrote besides its messages, which may explain its failure.
    virtual std::string diagnostics() const { return {}; }

signals:
    void received(const fusion::json::value& message);
    /// The server has forgotten the session, and did not take the last request.
    void expired();
    /// The reason is a sentence about the server.
    void broke(const std::string& reason);
};

McpChannel* openStdioChannel(const McpServerSettings& server, Clock& clock, QObject* parent);
McpChannel* openHttpChannel(const McpServerSettings& server, Transport& transport, QObject* parent);

} // namespace fusion
