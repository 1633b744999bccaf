#include "core/mcp/http_channel.h"
#include "core/protocol/sse.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "core/upstream/http/transport.h"

#include <deque>

namespace fusion {
namespace {

/// HTTP+SSE, of revision 2024-11-05: one stream brings all of the server's messages, and first says where to POST ours.
class SseChannel final : public McpChannel {
public:
    SseChannel(McpServerSettings server, std::string refusal, Transport& transport, QObject* parent)
        : McpChannel(parent), server_(std::move(server)), refusal_(std::move(refusal)), transport_(transport),
          stream_(std::make_unique<Transfer>(transport, mcpHttpRequest(server_, std::nullopt))) {
        connect(stream_.get(), &Transfer::received, this, &SseChannel::read);
        connect(stream_.get(), &Transfer::ended, this, [this] {
            breakOff(endpoint_.empty() ? refusal_
                                       : Text::tr("%1 ended its reply without an answer.").arg(stream_->destination()));
        });
    }

    void send(const json::value& message) override {
        waiting_.push_back(writeJson(message));
        postNext();
    }

    void close() override {
        patience_ = transport_.clock().after(mcpTimeToClose, [this] { deleteLater(); });
        postNext();
    }

private:
    void read(std::string_view bytes) {
        if (!stream_->statusIsSuccess())
            return;
        unparsed_ += bytes.size();
        if (unparsed_ > maxMcpMessageMegabytes << 20)
            return breakOff(Text::tr("It sent more than %1 MB in one message.").arg(maxMcpMessageMegabytes));
        for (const SseEvent& event : events_.read(bytes)) {
            unparsed_ = 0;
            if (event.name == "endpoint")
                takeEndpoint(event.data);
            else if (const auto message = parseJson(event.data); message && message->is_structured())
                emit received(*message);
        }
    }

    /// The server's headers may hold a key, which no other host may get.
    void takeEndpoint(std::string_view address) {
        const auto origin = [](const QUrl& url) {
            return std::tuple(url.scheme(), url.host(), url.port(url.scheme() == u"https" ? 443 : 80));
        };
        const QUrl own(toQString(server_.url));
        const QUrl named = own.resolved(QUrl(toQString(trimmed(address))));
        if (origin(named) != origin(own))
            return breakOff(Text::tr("It asked for its messages at another address than its own."));
        endpoint_ = named.toEncoded().toStdString();
        postNext();
    }

    /// One at a time, so that they arrive in order.
    void postNext() {
        if (post_)
            return;
        if (waiting_.empty() || endpoint_.empty())
            return patience_ ? deleteLater() : void();
        HttpRequest http = mcpHttpRequest(server_, std::move(waiting_.front()));
        waiting_.pop_front();
        http.url = endpoint_;
        post_ = std::make_unique<Transfer>(transport_, std::move(http));
        postReply_.clear();
        connect(post_.get(), &Transfer::received, this, [this](std::string_view bytes) { postReply_ += bytes; });
        connect(post_.get(), &Transfer::ended, this, [this](const Result<void>& outcome) {
            const std::unique_ptr<Transfer> ended = std::move(post_);
            if (!outcome || !ended->statusIsSuccess())
                breakOff(outcome ? mcpRefusal(*ended, postReply_) : outcome.error().message);
            postNext();
        });
    }

    void breakOff(const std::string& reason) {
        stream_.reset();
        endpoint_.clear();
        emit broke(reason);
    }

    McpServerSettings server_;
    std::string refusal_;
    Transport& transport_;
    std::unique_ptr<Transfer> stream_;
    SseParser events_;
    std::size_t unparsed_ = 0;
    std::string endpoint_;
    std::deque<std::string> waiting_;
    std::unique_ptr<Transfer> post_;
    std::string postReply_;
    Alarm patience_; ///< Set once it is closing.
};

} // namespace

McpChannel* openSseChannel(const McpServerSettings& server, std::string refusal, Transport& transport,
                           QObject* parent) {
    return new SseChannel(server, std::move(refusal), transport, parent);
}

} // namespace fusion
