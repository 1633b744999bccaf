#include "core/mcp/http_channel.h"

#include "core/mcp/mirrored_headers.h"
#include "core/protocol/sse.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "core/upstream/http/transport.h"

#include <QPointer>

#include <deque>

namespace fusion {
namespace {

/// Whether it comes from a server of the stateless revision, which gives these the statuses 400 and 404.
bool isStatelessRefusal(std::string_view body) {
    constexpr std::array codes{RpcError::UnsupportedRevision, RpcError::HeaderMismatch, RpcError::MissingCapability,
                               RpcError::MethodNotFound, RpcError::InvalidParameters};
    const auto code = integerAt(member(parseJson(body).value_or(nullptr), "error"), "code");
    return std::ranges::any_of(codes, [&](RpcError known) { return code == std::to_underlying(known); });
}

/// Streamable HTTP: each message is a POST, and a request's reply is JSON or a stream of events.
class HttpChannel final : public McpChannel {
public:
    HttpChannel(McpServerSettings server, Transport& transport, QObject* parent)
        : McpChannel(parent), server_(std::move(server)), transport_(transport) {}

    void send(const json::value& message) override {
        if (older_)
            return older_->send(message);
        // In the stateless revision a request is cancelled by hanging up.
        if (isStateless() && member(message, "id").is_null())
            return;
        waiting_.push_back(message);
        postNext();
    }

    void setProtocolVersion(const std::string& version) override { version_ = version; }

    bool carries(const json::value& tool) override { return !isStateless() || mirrored_.learn(tool); }

    void close() override {
        if (older_)
            std::exchange(older_, nullptr)->close();
        closing_ = true;
        request_.reset();
        patience_ = transport_.clock().after(mcpTimeToClose, [this] { deleteLater(); });
        postNext();
    }

private:
    struct Pending {
        std::unique_ptr<Transfer> transfer;
        json::value message;
        SseParser events;
        std::string body;
        std::size_t size = 0;
    };

    bool isStateless() const { return version_ == statelessRevision; }

    HttpRequest withSession(std::optional<std::string> body) const {
        HttpRequest http = mcpHttpRequest(server_, std::move(body));
        if (!session_.empty())
            http.headers["mcp-session-id"] = session_;
        if (!version_.empty())
            http.headers["mcp-protocol-version"] = version_;
        return http;
    }

    /// Nothing overtakes a notification: a server may refuse requests until it has had `initialized`.
    void postNext() {
        if (notice_)
            return;
        if (waiting_.empty())
            return closing_ ? endSession() : void();
        const json::value message = std::move(waiting_.front());
        waiting_.pop_front();
        const bool isRequest = !member(message, "method").is_null() && !member(message, "id").is_null();
        if (!isRequest)
            return postNotice(withSession(writeJson(message)));
        if (!closing_) {
            HttpRequest http = withSession(writeJson(message));
            if (isStateless())
                http.headers.merge(mirrored_.of(message));
            request_ = std::make_unique<Pending>(std::make_unique<Transfer>(transport_, std::move(http)), message);
            connect(request_->transfer.get(), &Transfer::received, this, &HttpChannel::read);
            connect(request_->transfer.get(), &Transfer::ended, this, &HttpChannel::conclude);
        }
        postNext();
    }

    void postNotice(HttpRequest http) {
        notice_ = std::make_unique<Transfer>(transport_, std::move(http));
        connect(notice_.get(), &Transfer::ended, this, [this] {
            notice_.reset();
            postNext();
        });
    }

    void endSession() {
        if (session_.empty())
            return deleteLater();
        HttpRequest http = withSession(std::nullopt);
        http.method = "DELETE";
        session_.clear();
        postNotice(std::move(http));
    }

    void read(std::string_view bytes) {
        Headers headers = request_->transfer->headers();
        if (version_.empty())
            session_ = headers["mcp-session-id"];
        request_->size += bytes.size();
        if (request_->size > maxMcpMessageMegabytes << 20) {
            request_.reset();
            emit broke(Text::tr("It sent more than %1 MB in one message.").arg(maxMcpMessageMegabytes));
        } else if (request_->transfer->statusIsSuccess() && headers["content-type"].contains("text/event-stream")) {
            for (const SseEvent& event : request_->events.read(bytes))
                deliver(event.data);
        } else {
            request_->body += bytes;
        }
    }

    /// Gives false for what is no message, such as the empty event that opens a stream.
    bool deliver(std::string_view text) {
        const auto message = parseJson(text);
        if (!message || !message->is_structured())
            return false;
        if (request_ && member(*message, "method").is_null()) {
            request_->transfer->disconnect(this);
            transport_.retire(std::move(std::exchange(request_, nullptr)->transfer));
        }
        emit received(*message);
        return true;
    }

    void conclude(const Result<void>& outcome) {
        const Pending ended = std::move(*std::exchange(request_, nullptr));
        const int status = ended.transfer->status();
        if (!outcome) {
            emit broke(outcome.error().message);
        } else if (status == 404 && !version_.empty() && !session_.empty()) {
            session_.clear();
            version_.clear();
            emit expired();
        } else if (status / 100 != 2 && !isStatelessRefusal(ended.body)) {
            const bool mayBeOlder =
                stringAt(ended.message, "method") == "initialize" && (status == 400 || status == 404 || status == 405);
            if (mayBeOlder)
                fallBack(ended.message, mcpRefusal(*ended.transfer, ended.body));
            else
                emit broke(mcpRefusal(*ended.transfer, ended.body));
        } else if (!deliver(ended.body)) {
            emit broke(Text::tr("%1 ended its reply without an answer.").arg(ended.transfer->destination()));
        }
    }

    void fallBack(const json::value& handshake, std::string refusal) {
        older_ = openSseChannel(server_, std::move(refusal), transport_, parent());
        connect(older_, &McpChannel::received, this, &McpChannel::received);
        connect(older_, &McpChannel::broke, this, &McpChannel::broke);
        older_->send(handshake);
    }

    McpServerSettings server_;
    Transport& transport_;
    std::string session_;
    std::string version_;
    MirroredHeaders mirrored_;
    QPointer<McpChannel> older_; ///< Carries everything, if the server has only HTTP+SSE.
    std::deque<json::value> waiting_;
    std::unique_ptr<Pending> request_;
    std::unique_ptr<Transfer> notice_;
    Alarm patience_;
    bool closing_ = false;
};

} // namespace

HttpRequest mcpHttpRequest(const McpServerSettings& server, std::optional<std::string> body) {
    HttpRequest http{
        .url = server.url, .headers = {{"accept", "application/json, text/event-stream"}}, .body = std::move(body)};
    if (http.body)
        http.headers["content-type"] = "application/json";
    for (const auto& [name, value] : server.headers)
        http.headers[lowered(name)] = value;
    return http;
}

std::string mcpRefusal(const Transfer& transfer, std::string_view body) {
    return Text::tr("%1 answered with status %2: %3")
        .arg(transfer.destination(), transfer.status(), toQString(firstBytes(body, 400)).simplified());
}

McpChannel* openHttpChannel(const McpServerSettings& server, Transport& transport, QObject* parent) {
    return new HttpChannel(server, transport, parent);
}

} // namespace fusion
