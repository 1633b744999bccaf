#include "core/config/settings_store.h"
#include "core/gateway/endpoint.h"
#include "core/gateway/link/call_table.h"
#include "core/gateway/link/channel.h"
#include "core/gateway/link/link_routes.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "core/text/version.h"
#include "core/time/countdown.h"
#include "core/upstream/http/transport.h"

#include <deque>

namespace fusion {
namespace {

Error linkError(std::string message) {
    return {.kind = ErrorKind::Network, .status = 503, .message = std::move(message), .retryable = true};
}

Error gatewayIsGone() {
    return linkError(Text::tr("The gateway that this window was attached to has stopped."));
}

Error gatewayIsAnotherVersion() {
    return invalidRequest(
        Text::tr("The gateway that has this data folder is another version of Fusion Gateway. Restart it."));
}

Error refusalIn(int status, std::string_view body) {
    const json::value document = parseJson(body).value_or(nullptr);
    return {.status = status, .message = std::string(stringAt(member(document, "error"), "message"))};
}

/// The window's end of the routes in link_routes.h.
class RemoteChannel final : public Channel {
public:
    RemoteChannel(QString dataFolder, Clock& clock, NewsSink tell)
        : dataFolder_(std::move(dataFolder)), tell_(std::move(tell)), transport_(clock), silence_(clock, [this] {
              lose(linkError(Text::tr("The gateway that this window is attached to does not answer.")));
          }) {
        attach();
    }

    void send(PendingCall call) override {
        if (!connected_)
            return call.answered(std::unexpected(reason_.value_or(gatewayIsGone())));
        calls_.emplace(++newestCall_, std::move(call));
        unsent_.push_back(newestCall_);
        postNext();
    }

    /// The gateway is not ours to stop.
    void drain(std::function<void()> step) override { step(); }

    void flush(std::function<void()> step) override {
        flushed_ = std::move(step);
        silence_.restart(std::chrono::seconds(2));
        postNext();
    }

private:
    std::unique_ptr<Transfer> request(const std::string& path, std::optional<std::string> body) {
        HttpRequest http{.url = url_ + path,
                         .headers = {{"authorization", "Bearer " + adminKey_},
                                     {linkKeyHeader, linkKey_},
                                     {linkSessionHeader, session_}},
                         .body = std::move(body),
                         .proxy = "direct"};
        http.unlimited = true;
        return std::make_unique<Transfer>(transport_, std::move(http));
    }

    void attach() {
        const std::optional<Endpoint> endpoint = runningEndpoint(dataFolder_);
        if (!endpoint)
            return lose(gatewayIsGone());
        if (endpoint->version != productVersion() || endpoint->linkKey.empty())
            return lose(gatewayIsAnotherVersion());
        // While the file is broken, the gateway runs with the key that it had.
        if (const Result<ServerSettings> server = loadServerSettings(endpoint->configFile, dataFolder_))
            adminKey_ = server->adminKey;
        else if (adminKey_.empty())
            return lose(server.error());
        url_ = endpoint->url.toStdString();
        linkKey_ = endpoint->linkKey;
        session_ = randomHex(16);
        stream_ = request("/admin/link", std::nullopt);
        silence_.restart(4 * linkHeartbeat);
        connect(stream_.get(), &Transfer::received, this, &RemoteChannel::read);
        connect(stream_.get(), &Transfer::ended, this, [this](const Result<void>& outcome) {
            lose(outcome && !stream_->statusIsSuccess() ? refusalIn(stream_->status(), unread_) : gatewayIsGone());
        });
    }

    void read(std::string_view bytes) {
        if (!flushed_)
            silence_.restart(4 * linkHeartbeat);
        std::size_t start = 0;
        std::size_t end = unread_.size();
        unread_ += bytes;
        for (; stream_->statusIsSuccess() && (end = unread_.find('\n', end)) != std::string::npos; start = ++end) {
            if (end > start && !take(parseJson(std::string_view(unread_).substr(start, end - start)).value_or(nullptr)))
                return lose(gatewayIsAnotherVersion());
        }
        unread_.erase(0, start);
    }

    bool take(const json::value& message) {
        if (const auto call = calls_.find(integerAt(message, "id").value_or(0)); call != calls_.end()) {
            const json::value* packed = message.get_object().if_contains("answer");
            const Parcel answer = packed ? CallTable::find(call->second.name)->answer.unpack(*packed) : nullptr;
            settle(call->first, answer ? Result<Parcel>(answer) : std::unexpected(noAnswer()));
            return true;
        }
        std::optional<News> told = unpackNews(member(message, "news"));
        if (!told)
            return integerAt(message, "id").has_value();
        if (std::holds_alternative<news::Connected>(*told)) {
            connected_ = true;
            reason_.reset();
        } else if (const auto* status = std::get_if<GatewayStatus>(&*told)) {
            url_ = status->url.toStdString();
        } else if (const auto* settings = std::get_if<SettingsVersion>(&*told); settings && *settings) {
            adminKey_ = (*settings)->server.adminKey;
        }
        tell_(std::move(*told));
        return true;
    }

    void settle(std::int64_t id, const Result<Parcel>& answer) {
        if (const auto call = calls_.extract(id))
            call.mapped().answered(answer);
    }

    /// One at a time, because two connections would not keep the order of the calls.
    void postNext() {
        if (posting_)
            return;
        if (unsent_.empty())
            return flushed_ ? std::exchange(flushed_, nullptr)() : void();
        const std::int64_t id = unsent_.front();
        unsent_.pop_front();
        PendingCall& call = calls_.at(id);
        json::object message{{"id", id}, {"call", call.name}};
        message["arguments"] = CallTable::find(call.name)->arguments.pack(std::exchange(call.arguments, nullptr));
        posting_ = request("/admin/link/calls", writeJson(message));
        const auto body = std::make_shared<std::string>();
        connect(posting_.get(), &Transfer::received, this, [body](std::string_view bytes) { *body += bytes; });
        connect(posting_.get(), &Transfer::ended, this, [this, id, body](const Result<void>& outcome) {
            if (!outcome || !posting_->statusIsSuccess())
                settle(id, std::unexpected(outcome ? refusalIn(posting_->status(), *body) : outcome.error()));
            posting_.reset();
            postNext();
        });
    }

    void lose(const Error& reason) {
        connected_ = false;
        stream_.reset();
        posting_.reset();
        unread_.clear();
        unsent_.clear();
        silence_.setPaused(true);
        if (std::exchange(reason_, reason) != reason)
            tell_(news::Lost{reason});
        while (!calls_.empty())
            settle(calls_.begin()->first, std::unexpected(reason));
        retry_ = transport_.clock().after(std::chrono::milliseconds(500), [this] { attach(); });
        postNext();
    }

    QString dataFolder_;
    NewsSink tell_;
    Transport transport_;
    Countdown silence_;
    Alarm retry_;
    std::string url_;
    std::string adminKey_;
    std::string linkKey_;
    std::string session_;
    bool connected_ = false;
    std::optional<Error> reason_; ///< Why it is not connected.
    std::unique_ptr<Transfer> stream_;
    std::string unread_;
    std::map<std::int64_t, PendingCall> calls_; ///< Those without an answer yet.
    std::deque<std::int64_t> unsent_;
    std::int64_t newestCall_ = 0;
    std::unique_ptr<Transfer> posting_;
    std::function<void()> flushed_;
};

} // namespace

Result<std::unique_ptr<Channel>> openRemoteChannel(const GatewayOptions& options, Clock& clock, NewsSink tell) {
    return std::make_unique<RemoteChannel>(options.dataFolder, clock, std::move(tell));
}

} // namespace fusion
