#include "core/mcp/mcp_session.h"

#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {
namespace {

std::string unknownRevision(std::string_view revision) {
    return Text::tr("It speaks revision “%1” of the protocol, and the gateway speaks %2 to %3.")
        .arg(firstBytes(revision, 40), handshakeRevisions.back(), statelessRevision);
}

std::string rpcErrorText(const json::value& response) {
    return std::string(firstBytes(stringAt(member(response, "error"), "message"), 1000));
}

} // namespace

McpSession::McpSession(std::string name, McpChannel* channel, Clock& clock, Milliseconds timeout)
    : name_(std::move(name)), channel_(channel), clock_(clock), timeout_(timeout) {
    connect(channel, &McpChannel::received, this, &McpSession::read);
    connect(channel, &McpChannel::expired, this, &McpSession::renew);
    connect(channel, &McpChannel::broke, this, [this](const std::string& reason) { fail(ErrorKind::Network, reason); });
}

void McpSession::open(Done done) {
    done_ = std::move(done);
    if (failure_)
        return finish(std::unexpected(*failure_));
    shakeHands([this] {
        if (member(member(greeting_, "capabilities"), "tools").is_null())
            finish(json::array());
        else
            listTools({}, {}, 1);
    });
}

/// The handshake goes first, because older servers may leave a request that they do not know unanswered.
void McpSession::shakeHands(const std::function<void()>& next) {
    json::object offer{{"protocolVersion", handshakeRevisions.front()},
                       {"capabilities", json::object()},
                       {"clientInfo", mcpIdentity()}};
    request("initialize", std::move(offer), [this, next](const json::value& response) {
        if (!member(response, "result").is_object())
            return discover(response, next);
        greeting_ = member(response, "result");
        const std::string revision(stringAt(greeting_, "protocolVersion"));
        if (!std::ranges::contains(handshakeRevisions, revision))
            return fail(ErrorKind::MalformedReply, unknownRevision(revision));
        channel_->setProtocolVersion(revision);
        channel_->send(rpcMessage("notifications/initialized", {}));
        next();
    });
}

void McpSession::discover(const json::value& refusal, const std::function<void()>& next) {
    const json::array& supported = arrayAt(member(member(refusal, "error"), "data"), "supported");
    if (!supported.empty() && supported.front().is_string() &&
        !std::ranges::contains(supported, json::value(statelessRevision)))
        return fail(ErrorKind::MalformedReply, unknownRevision(supported.front().get_string()));
    stateless_ = true;
    channel_->setProtocolVersion(std::string(statelessRevision));
    request("server/discover", {}, [this, refusal, next](const json::value& response) {
        const json::value& result = member(response, "result");
        if (!accept(result.is_object() ? response : refusal))
            return;
        greeting_ = json::object{{"protocolVersion", statelessRevision},
                                 {"capabilities", member(result, "capabilities")},
                                 {"serverInfo", member(member(result, "_meta"), mcp_meta::serverInfo)}};
        next();
    });
}

void McpSession::listTools(json::array tools, const std::string& cursor, int page) {
    constexpr int mostPages = 100;
    if (page > mostPages)
        return fail(ErrorKind::MalformedReply, Text::tr("Its list of tools has more than %1 pages.").arg(mostPages));
    json::object parameters;
    if (!cursor.empty())
        parameters["cursor"] = cursor;
    request("tools/list", std::move(parameters),
            [this, tools = std::move(tools), page](const json::value& response) mutable {
                if (!accept(response))
                    return;
                const json::value& result = member(response, "result");
                std::ranges::copy_if(arrayAt(result, "tools"), std::back_inserter(tools),
                                     [this](const json::value& tool) { return channel_->carries(tool); });
                if (const std::string next(stringAt(result, "nextCursor")); !next.empty())
                    listTools(std::move(tools), next, page + 1);
                else
                    finish(json::value(std::move(tools)));
            });
}

void McpSession::callTool(const std::string& tool, json::object arguments, Done done) {
    done_ = std::move(done);
    renewed_ = false;
    if (failure_)
        return finish(std::unexpected(*failure_));
    call({{"name", tool}, {"arguments", std::move(arguments)}}, 1);
}

void McpSession::call(json::object parameters, int round) {
    constexpr int mostRounds = 10;
    request("tools/call", parameters, [this, parameters, round](const json::value& response) mutable {
        const json::value& result = member(response, "result");
        if (stringAt(result, "resultType") != "input_required")
            return finish(result.is_object() ? result : mcpTextResult(rpcErrorText(response), true));
        // With nothing to ask, the server only wants the call again with its state.
        const json::object* questions = member(result, "inputRequests").if_object();
        if ((questions && !questions->empty()) || round == mostRounds)
            return finish(mcpTextResult("The tool asks for input from a person, which an agent cannot give.", true));
        parameters["requestState"] = member(result, "requestState");
        call(std::move(parameters), round + 1);
    });
}

void McpSession::request(std::string_view method, json::object parameters, Answered answered) {
    if (stateless_) {
        parameters["_meta"] = json::object{{mcp_meta::revision, statelessRevision},
                                           {mcp_meta::clientInfo, mcpIdentity()},
                                           {mcp_meta::clientCapabilities, json::object()}};
    }
    json::object message = rpcMessage(method, std::move(parameters));
    message["id"] = ++lastId_;
    const auto giveUp = [this, asked = std::string(method)] {
        fail(ErrorKind::Timeout, Text::tr("It did not answer %1 within %2 s. If it needs longer, raise "
                                          "bindings.mcp.timeout_s.")
                                     .arg(asked, std::chrono::duration<double>(timeout_).count()));
    };
    pending_.emplace(message, std::move(answered), clock_.after(timeout_, giveUp));
    channel_->send(message);
}

void McpSession::read(const json::value& message) {
    if (const json::array* batch = message.if_array()) {
        for (const json::value& each : *batch)
            read(each);
        return;
    }
    const json::value& id = member(message, "id");
    if (const std::string_view method = stringAt(message, "method"); !method.empty()) {
        if (channel_ && !id.is_null())
            channel_->send(method == "ping" ? rpcResult(id, {})
                                            : rpcError(id, RpcError::MethodNotFound, "Method not found"));
    } else if (pending_ && (id == lastId_ || (id.is_null() && member(message, "error").is_object()))) {
        const Answered answered = std::move(pending_->answered);
        pending_.reset();
        answered(message);
    }
}

void McpSession::renew() {
    if (!pending_ || std::exchange(renewed_, true))
        return fail(ErrorKind::Network, Text::tr("It keeps forgetting the session."));
    shakeHands([this, message = json::value(pending_->message), answered = pending_->answered] {
        request(stringAt(message, "method"), message.at("params").as_object(), answered);
    });
}

bool McpSession::accept(const json::value& response) {
    if (!member(response, "result").is_object())
        fail(ErrorKind::MalformedReply, Text::tr("It refused: %1").arg(rpcErrorText(response)));
    return !failure_;
}

void McpSession::fail(ErrorKind kind, const std::string& reason) {
    if (failure_)
        return;
    failure_ = Error{.kind = kind,
                     .message = Text::tr("The MCP server %1 failed. %2").arg(name_, reason),
                     .log = channel_ ? channel_->diagnostics() : std::string()};
    const Done done = std::move(done_);
    close();
    if (done)
        done(std::unexpected(*failure_));
}

void McpSession::finish(Result<json::value> outcome) {
    std::exchange(done_, {})(std::move(outcome));
}

void McpSession::close() {
    done_ = {};
    if (channel_) {
        channel_->disconnect(this);
        // The specification forbids cancelling the handshake.
        if (pending_ && pending_->message["method"] != "initialize")
            channel_->send(rpcMessage("notifications/cancelled", {{"requestId", lastId_}}));
        std::exchange(channel_, nullptr)->close();
    }
    pending_.reset();
}

} // namespace fusion
