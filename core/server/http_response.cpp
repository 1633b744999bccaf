#include "core/server/http_response.h"

#include "core/protocol/client_codec.h"
#include "core/text/log.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <boost/beast/http/status.hpp>

namespace fusion {

HttpResponse::HttpResponse(RequestHead head, std::string body, ClientSocket& socket, QObject* parent)
    : QObject(parent), head_(std::move(head)), body_(std::move(body)), socket_(&socket) {
    connect(&socket, &QTcpSocket::disconnected, this, [this] { abandon(Text::tr("The client disconnected.")); });
    if (!head_.keepsAlive)
        setHeader("connection", "close");
}

void HttpResponse::setHeader(std::string_view name, std::string_view value) {
    std::string& line = headers_[std::string(name)] = value;
    std::ranges::replace_if(line, [](unsigned char byte) { return byte < ' '; }, ' ');
}

void HttpResponse::send(int status, std::string_view body, std::string_view contentType) {
    if (ended_)
        return;
    setHeader("content-type", contentType);
    setHeader("content-length", std::to_string(body.size()));
    transmit(headBytes(status));
    if (head_.method != "HEAD")
        transmit(body);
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
    if (head_.readsChunks)
        setHeader("transfer-encoding", "chunked");
    transmit(headBytes(200));
    if (head_.method == "HEAD")
        end();
}

void HttpResponse::write(std::string_view bytes, std::int64_t allowance) {
    if (ended_ || bytes.empty())
        return;
    if (unsentBytes() > mostUnsentBytes + allowance) {
        abandon(Text::tr("The client stopped reading the reply."));
        socket_->abort();
        return;
    }
    transmit(framed(bytes));
}

void HttpResponse::flush() {
    if (!ended_)
        socket_->flush();
}

void HttpResponse::endStream(std::string_view lastBytes) {
    if (ended_)
        return;
    if (!lastBytes.empty())
        transmit(framed(lastBytes));
    transmit(framed({}));
    end();
}

std::string HttpResponse::headBytes(int status) const {
    namespace http = boost::beast::http;
    std::string bytes = "HTTP/1.1 " + std::to_string(status) + ' ';
    bytes.append(http::obsolete_reason(http::int_to_status(status))).append("\r\n");
    for (const auto& [name, value] : headers_)
        bytes.append(name).append(": ").append(value).append("\r\n");
    return std::move(bytes.append("\r\n"));
}

/// A chunk with no bytes ends the stream.
std::string HttpResponse::framed(std::string_view bytes) const {
    if (!head_.readsChunks)
        return std::string(bytes);
    return std::format("{:x}\r\n", bytes.size()).append(bytes).append("\r\n");
}

void HttpResponse::transmit(std::string_view bytes) {
    socket_->write(bytes.data(), std::ssize(bytes));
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
    socket_->endReply(head_.keepsAlive);
}

} // namespace fusion
