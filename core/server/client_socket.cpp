#include "core/server/client_socket.h"

#include "core/protocol/client_codec.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <format>

namespace fusion {
namespace {

using namespace std::chrono_literals;

constexpr std::int64_t maxHeadBytes = 64 * 1024;
constexpr qint64 usualHeadBytes = 4 * 1024;
constexpr std::int64_t readBufferBytes = 1024 * 1024;
constexpr Milliseconds arrivalTime = 30s;
// Longer than clients keep a connection for reuse, so that they are the ones to close it.
constexpr Milliseconds idleTime = 10min;
constexpr Milliseconds lingerTime = 2s;

Error limitError(int status, std::string message) {
    return {.kind = ErrorKind::InvalidRequest, .status = status, .message = std::move(message)};
}

Error bodyTooLarge(std::int64_t limit) {
    return limitError(
        413,
        Text::tr("The request is larger than %1 MB. Send less, or raise server.max_body_mb.").arg(limit / 1024 / 1024));
}

} // namespace

ClientSocket::ClientSocket(Clock& clock, const Rules& rules) : rules_(rules), timeout_(clock, [this] { giveUp(); }) {
    // Connected before QHttpServer's slot, and so called before it.
    connect(this, &QTcpSocket::readyRead, this, &ClientSocket::inspect);
    timeout_.restart(arrivalTime);
}

void ClientSocket::beginReply() {
    phase_ = Phase::Reply;
    timeout_.setPaused(true);
}

void ClientSocket::endReply() {
    phase_ = Phase::Head;
    headBytes_.clear();
    head_ = {};
    timeout_.restart(idleTime);
}

void ClientSocket::inspect() {
    switch (phase_) {
    case Phase::Head: inspectHead(); break;
    case Phase::Body: inspectBody(bytesAvailable()); break;
    case Phase::Reply:
        if (bytesAvailable() > readBufferBytes)
            abort();
        break;
    case Phase::Refused: skip(bytesAvailable()); break;
    }
}

void ClientSocket::inspectHead() {
    if (bytesAvailable() == 0)
        return;
    if (headBytes_.empty())
        timeout_.restart(arrivalTime);
    const std::size_t before = headBytes_.size();
    const qint64 room = std::min<qint64>(bytesAvailable(), maxHeadBytes + 1 - std::ssize(headBytes_));
    // The rest is usually the body, which need not be copied here.
    const QByteArray start = peek(std::min(room, usualHeadBytes));
    headBytes_ += std::string_view(start.contains("\n\r\n") ? start : peek(room));
    const std::size_t from = before - std::min<std::size_t>(before, 2);
    const std::size_t end = std::min(headBytes_.find("\n\r\n", from), headBytes_.find("\n\n", from));
    if (end == std::string::npos) {
        if (std::ssize(headBytes_) > maxHeadBytes)
            refuse(limitError(431, Text::tr("The request's headers are larger than 64 KB.")));
        return;
    }
    head_ = parseRequestHead(std::string_view(headBytes_).substr(0, end));
    phase_ = Phase::Body;
    bodyBytes_ = static_cast<std::int64_t>(before) - static_cast<std::int64_t>(headBytes_.find('\n', end + 1) + 1);

    bool isNumber = true;
    const bool hasLength = head_.headers.contains("content-length");
    const double length = hasLength ? toQString(head_.header("content-length")).toULongLong(&isNumber) * 1.0 : 0;
    // A small request is refused later instead, in a way that keeps the connection usable.
    const bool large = length > maxHeadBytes || head_.headers.contains("transfer-encoding");
    const bool webSocket = lowered(head_.header("upgrade")) == "websocket";
    if (!isNumber)
        refuse(limitError(400, Text::tr("The Content-Length header is not a number.")));
    else if (const auto fault = large || webSocket ? rules_.findFault(head_) : std::nullopt)
        refuse(*fault);
    else if (webSocket) // This status makes Codex fall back to HTTP at once.
        refuse(limitError(426, Text::tr("The gateway does not speak WebSocket. Send the request over HTTP.")));
    else if (large && head_.isOpen())
        refuse(limitError(413, Text::tr("This route takes no body.")));
    else if (length > static_cast<double>(rules_.maxBodyBytes()))
        refuse(bodyTooLarge(rules_.maxBodyBytes()));
    else
        awaitBody();
}

void ClientSocket::awaitBody() {
    // curl waits a second for this before it sends a large body.
    if (lowered(head_.header("expect")) == "100-continue")
        write("HTTP/1.1 100 Continue\r\n\r\n");
    inspectBody(bytesAvailable());
}

void ClientSocket::inspectBody(std::int64_t newBytes) {
    bodyBytes_ += newBytes;
    timeout_.restart(arrivalTime);
    if (bodyBytes_ > rules_.maxBodyBytes())
        refuse(bodyTooLarge(rules_.maxBodyBytes()));
}

void ClientSocket::giveUp() {
    if (phase_ == Phase::Refused || headBytes_.empty())
        abort();
    else
        refuse(limitError(408, Text::tr("The request did not arrive within 30 s.")));
}

void ClientSocket::refuse(const Error& error) {
    if (head_.method.empty())
        head_ = parseRequestHead(std::string_view(headBytes_).substr(0, headBytes_.find('\n')));
    const std::string body = clientCodec(head_.protocol()).encodeError(error);
    const std::string reply = std::format("HTTP/1.1 {} Refused\r\ncontent-type: application/json\r\ncontent-length: {}"
                                          "\r\nconnection: close\r\nx-should-retry: false\r\n\r\n{}",
                                          error.status, body.size(), body);
    write(reply.data(), std::ssize(reply));

    // Closing with unread bytes would reset the connection and lose the reply, so they are dropped for a moment.
    phase_ = Phase::Refused;
    disconnect(this, &QTcpSocket::readyRead, nullptr, nullptr);
    connect(this, &QTcpSocket::readyRead, this, &ClientSocket::inspect);
    if (isTransactionStarted())
        commitTransaction();
    skip(bytesAvailable());
    timeout_.restart(lingerTime);
}

} // namespace fusion
