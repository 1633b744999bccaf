#pragma once

#include "core/chat/error.h"
#include "core/mcp/mcp_protocol.h"
#include "core/time/clock.h"

#include <QObject>

#include <map>

namespace fusion {

/// A call whose arguments fit its tool's schema.
struct McpToolCall {
    std::string tool;
    json::value arguments;
    std::string host; ///< The name that the client gave itself.
    std::function<void(const std::string&)> progress;
    /// Called once, and not from inside the call that starts the work. An error's message is for the model.
    std::function<void(const Result<std::string>&)> done;
};

/// The server's side of MCP with one client, in every revision and with any number of calls at once. It does no I/O.
class McpServer {
public:
    /// Destroying what it returns cancels the work.
    using StartCall = std::function<std::unique_ptr<QObject>(McpToolCall)>;
    using Send = std::function<void(const json::value&)>;

    /// The catalogue has `instructions`, `tools`, and `prompts` with a `text` each, as resources/mcp.json does.
    McpServer(json::value catalogue, Clock& clock, StartCall start, Send send);

    /// Takes one message, or a batch.
    void read(std::string_view text);

private:
    struct Call {
        std::function<void(json::object result)> answer;
        json::value progressToken;
        std::string stage;
        int reports = 0;
        Alarm heartbeat;
        std::unique_ptr<QObject> work;
    };

    void take(const json::value& message, const Send& respond);
    void serve(const json::value& id, std::string_view method, const json::value& parameters, const Send& respond);
    json::object greeting(std::string_view versionKey, json::value version) const;
    void begin(const json::value& id, const json::value& tool, const json::value& parameters, Call call);
    void reportProgress(Call& call);

    json::value catalogue_;
    Clock& clock_;
    StartCall start_;
    Send send_;
    std::string host_;
    std::map<std::string, Call> calls_; ///< By their ids, as JSON.
};

} // namespace fusion
