#pragma once

#include "core/mcp/mcp_channel.h"

#include <QPointer>

namespace fusion {

/// The client's side of MCP with one server, one request at a time. A run's toolbox owns it.
class McpSession : public QObject {
public:
    /// An error is the server's hanging, dying or breaking the protocol. After one the session is of no more use.
    using Done = std::function<void(Result<json::value>)>;

    /// It takes the channel over. `timeout` bounds each request.
    McpSession(std::string name, McpChannel* channel, Clock& clock, Milliseconds timeout);
    ~McpSession() override { close(); }

    /// Shakes hands, and gives the list of the server's tools.
    void open(Done done);
    /// Gives the call's result. A call that the server refuses is a result with `isError`.
    void callTool(const std::string& tool, json::object arguments, Done done);
    /// Cancels the request under way. No callback comes after this.
    void close();

    const std::string& name() const { return name_; }
    /// The server's `protocolVersion`, `capabilities` and `serverInfo`, as `initialize` gives them.
    const json::value& greeting() const { return greeting_; }

private:
    using Answered = std::function<void(const json::value& response)>;

    struct Pending {
        json::object message;
        Answered answered;
        Alarm limit;
    };

    void shakeHands(const std::function<void()>& next);
    void discover(const json::value& refusal, const std::function<void()>& next);
    void call(json::object parameters, int round);
    void listTools(json::array tools, const std::string& cursor, int page);
    void request(std::string_view method, json::object parameters, Answered answered);
    void read(const json::value& message);
    void renew();
    /// Fails unless the response holds a result.
    bool accept(const json::value& response);
    void fail(ErrorKind kind, const std::string& reason);
    void finish(Result<json::value> outcome);

    std::string name_;
    QPointer<McpChannel> channel_;
    Clock& clock_;
    Milliseconds timeout_;
    json::value greeting_;
    Done done_;
    std::optional<Pending> pending_;
    std::optional<Error> failure_;
    std::int64_t lastId_ = 0;
    bool renewed_ = false;
    bool stateless_ = false;
};

} // namespace fusion
