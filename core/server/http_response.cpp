#include "core/server/http_response.h"

#include "core/protocol/client_codec.h"
#include "core/text/log.h"
#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {

HttpResponse::HttpResponse(RequestHead head, QHttpServerResponder responder, ClientSocket& socket, QObject* parent)
    : QObject(parent), head_(std::move(head)), responder_(std::move(responder)), socket_(&socket) {
    socket.beginReply();
    connect(&socket, &QTcpSocket::disconnected, this, [this] { abandon(Text::tr("The client disconnected.")); });
}

HttpResponse::~HttpResponse() {
    // QHttpServer reads the next request once the responder is gone.
    if (socket_)
        socket_->endReply();
}

void HttpResponse::setHeader(std::string_view name, std::string_view value) {
    headers_.replaceOrAppend(name, value);
}

void HttpResponse::send(int status, std::string_view body, std::string_view contentType) {
    if (ended_)
        return;
    setHeader("content-type", contentType);
    const QByteArray bytes = head_.method == "HEAD" ? QByteArray() : QByteArray(body.data(), std::ssize(body));
    responder_.write(bytes, headers_, static_cast<QHttpServerResponder::StatusCode>(status));
    end();
}

void HttpResponse::fail(const Error& error) {
    qCWarning(serverLog).noquote() << error.status << nameOf(error.kind).data() << logLine(firstBytes(head_.path, 200));
    if (error.retryAfter)
        setHeader("retry-after", std::to_string(error.retryAfter->count()));
    if (!error.retryable)
        setHeader("x-should-retry", "false");
    send(error.status, clientCodec(head_.protocol()).encodeError(error));
}

void HttpResponse::beginStream(std::string_view contentType) {
    if (ended_)
        return;
    streaming_ = true;
    setHeader("content-type", contentType);
    setHeader("cache-control", "no-cache");
    responder_.writeBeginChunked(headers_);
}

void HttpResponse::write(std::string_view bytes, std::int64_t allowance) {
    constexpr qint64 mostUnsentBytes = 16 * 1024 * 1024;
    if (ended_ || bytes.empty())
        return;
    if (unsentBytes() > mostUnsentBytes + allowance) {
        abandon(Text::tr("The client stopped reading the reply."));
        socket_->abort();
        return;
    }
    responder_.writeChunk(QByteArray(bytes.data(), std::ssize(bytes)));
}

void HttpResponse::flush() {
    if (!ended_)
        socket_->flush();
}

void HttpResponse::endStream(std::string_view lastBytes) {
    if (ended_)
        return;
    responder_.writeEndChunked(QByteArray(lastBytes.data(), std::ssize(lastBytes)));
    end();
}

void HttpResponse::abandon(std::string reason) {
    if (std::exchange(ended_, true))
        return;
    deleteLater();
    emit abandoned({.kind = ErrorKind::Network, .status = 499, .message = std::move(reason)});
}

void HttpResponse::end() {
    ended_ = true;
    deleteLater();
    socket_->flush();
    if (lowered(head_.header("connection")).contains("close"))
        socket_->disconnectFromHost();
}

} // namespace fusion
