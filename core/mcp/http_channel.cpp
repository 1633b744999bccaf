#include "core/mcp/mcp_channel.h"
#include "core/protocol/sse.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "core/upstream/http/transport.h"

#include <deque>

namespace fusion {
namespace {

/// Streamable HTTP: each message is a POST, and a request's reply is JSON or a stream of events.
class HttpChannel final : public McpChannel {
public:
    HttpChannel(McpServerSettings server, Transport& transport, QObject* parent)
        : McpChannel(parent), server_(std::move(server)), transport_(transport) {}

    void send(const json::value& message) override {
        waiting_.push_back(message);
        postNext();
    }

    void setProtocolVersion(const std::string& version) override { version_ = version; }

    void close() override {
        constexpr std::chrono::seconds timeToClose{5};
        closing_ = true;
        request_.reset();
        patience_ = transport_.clock().after(timeToClose, [this] { deleteLater(); });
        postNext();
    }

private:
    struct Pending {
        std::unique_ptr<Transfer> transfer;
        SseParser events;
        std::string body;
        std::size_t size = 0;
    };

    HttpRequest withSession(std::optional<std::string> body) const {
        HttpRequest http{.url = server_.url,
                         .headers = {{"accept", "application/json, text/event-stream"}},
                         .body = std::move(body)};
        if (http.body)
            http.headers["content-type"] = "application/json";
        for (const auto& [name, value] : server_.headers)
            http.headers[lowered(name)] = value;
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
            request_ =
                std::make_unique<Pending>(std::make_unique<Transfer>(transport_, withSession(writeJson(message))));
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
        } else if (status / 100 != 2) {
            emit broke(
                Text::tr("%1 answered with status %2: %3")
                    .arg(ended.transfer->destination(), status, toQString(firstBytes(ended.body, 400)).simplified()));
        } else if (!deliver(ended.body)) {
            emit broke(Text::tr("%1 ended its reply without an answer.").arg(ended.transfer->destination()));
        }
    }

    McpServerSettings server_;
    Transport& transport_;
    std::string session_;
    std::string version_;
    std::deque<json::value> waiting_;
    std::unique_ptr<Pending> request_;
    std::unique_ptr<Transfer> notice_;
    Alarm patience_;
    bool closing_ = false;
};

} // namespace

McpChannel* openHttpChannel(const McpServerSettings& server, Transport& transport, QObject* parent) {
    return new HttpChannel(server, transport, parent);
}

} // namespace fusion
