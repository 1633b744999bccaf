#pragma once

#include "app/commands/gateway_lease.h"
#include "core/mcp/mcp_server.h"
#include "core/mcp/tools/panel_question.h"
#include "core/upstream/http/transport.h"

namespace fusion {

/// One call of `consult` or `review`: it reads what the call names, and has a gateway put it to the panel.
/// The MCP server owns it. Destroying it hangs up, which cancels the run.
class PanelCall : public QObject {
public:
    /// When the `deadline` has passed, the advisers' answers are returned as far as they have come.
    PanelCall(McpToolCall call, const Invocation& invocation, Milliseconds deadline, Transport& transport);

private:
    void findGateway();
    void ask(const GatewayLease::Address& gateway);
    void readLines();
    void conclude(const Result<void>& outcome);
    void finish(const Result<std::string>& result);

    McpToolCall call_;
    Transport& transport_;
    QString project_;
    SteadyTime deadline_;
    PanelQuestion question_;
    const Invocation& invocation_;
    std::optional<GatewayLease> lease_;
    std::unique_ptr<Transfer> transfer_;
    std::string unread_;
    json::value lastLine_;
    Alarm overdue_;
};

} // namespace fusion
