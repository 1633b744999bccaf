#include "core/gateway/link/link_routes.h"

#include "core/gateway/link/call_table.h"
#include "core/gateway/link/news.h"
#include "core/server/http_response.h"
#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {

/// One window's stream. Its reply owns it, so it ends with the connection.
class LinkRoutes::Session : public QObject {
public:
    Session(Gateway& gateway, Clock& clock, HttpResponse& stream)
        : QObject(&stream), gateway_(gateway), clock_(clock), stream_(stream) {
        stream.beginStream("application/x-ndjson");
        followGateway(gateway, *this, [this](const News& news) { write("news", packNews(news)); });
        beat();
    }

    Result<void> take(const json::value& call) {
        const std::int64_t id = integerAt(call, "id").value_or(0);
        const CallHandler* handler = CallTable::find(stringAt(call, "call"));
        const Parcel arguments = handler ? handler->arguments.unpack(member(call, "arguments")) : nullptr;
        if (!arguments || id <= 0) {
            return std::unexpected(invalidRequest(
                Text::tr("The gateway knows no call “%1” with these arguments. Restart it, if it is another version.")
                    .arg(firstBytes(stringAt(call, "call"), 200))));
        }
        // libcurl sends a request again when a kept connection closes without a reply.
        if (id <= newestCall_)
            return {};
        newestCall_ = id;
        handler->run(gateway_, arguments, *this, [this, id, handler](const Result<Parcel>& answer) {
            write(answer ? "answer" : "cancelled", answer ? handler->answer.pack(*answer) : json::value(true), id);
        });
        return {};
    }

private:
    void write(std::string_view kind, json::value content, std::int64_t callId = 0) {
        constexpr std::int64_t mostAskedBytes = std::int64_t{256} << 20;
        json::object message;
        if (callId != 0)
            message["id"] = callId;
        message[kind] = std::move(content);
        const std::string line = writeJson(json::value(std::move(message))) + '\n';
        // A window that stops reading is dropped. One that has asked for a large file is not behind for that.
        if (stream_.unsentBytes() == 0)
            askedBytes_ = 0;
        if (callId != 0)
            askedBytes_ = std::min<std::int64_t>(askedBytes_ + std::ssize(line), mostAskedBytes);
        stream_.write(line, askedBytes_);
    }

    void beat() {
        heartbeat_ = clock_.after(linkHeartbeat, [this] {
            stream_.write("\n", askedBytes_);
            beat();
        });
    }

    Gateway& gateway_;
    Clock& clock_;
    HttpResponse& stream_;
    Alarm heartbeat_;
    std::int64_t newestCall_ = 0;
    std::int64_t askedBytes_ = 0; ///< Of the answers that may still be unsent.
};

LinkRoutes::LinkRoutes(Gateway& gateway, Clock& clock) : gateway_(gateway), clock_(clock), key_(randomHex(48)) {}

void LinkRoutes::serve(HttpResponse& reply, std::string_view body) {
    const RequestHead& head = reply.head();
    if (sha256Of(head.header(linkKeyHeader)) != sha256Of(key_)) {
        return reply.fail({ErrorKind::Forbidden, 403,
                           Text::tr("This route is only for a window that is opened on the gateway's data folder.")});
    }
    std::erase_if(sessions_, [](const auto& entry) { return entry.second.isNull(); });
    const std::string name(head.header(linkSessionHeader));
    if (head.method != "POST") {
        sessions_[name] = new Session(gateway_, clock_, reply);
        return;
    }
    const auto session = sessions_.find(name);
    if (session == sessions_.end())
        return reply.fail({ErrorKind::NotFound, 404, Text::tr("The window's connection has ended. Try again.")});
    if (const Result<void> taken = static_cast<Session&>(*session->second).take(parseJson(body).value_or(nullptr)))
        reply.send(202, "{}");
    else
        reply.fail(taken.error());
}

} // namespace fusion
