#include "core/server/client_socket.h"

#include "core/server/http_response.h"
#include "core/server/http_server.h"
#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {
namespace {

using namespace std::chrono_literals;

constexpr std::int64_t mostBytesAhead = 1024 * 1024;
constexpr Milliseconds arrivalTime = 30s;
// Longer than clients keep a connection for reuse, so that they are the ones to close it.
constexpr Milliseconds idleTime = 10min;
constexpr Milliseconds lingerTime = 2s;

} // namespace

ClientSocket::ClientSocket(HttpServer& server)
    : QTcpSocket(&server), server_(server), timeout_(server.clock(), [this] { giveUp(); }) {
    connect(this, &QTcpSocket::readyRead, this, &ClientSocket::receive);
    connect(this, &QTcpSocket::disconnected, this, &QObject::deleteLater);
    timeout_.restart(arrivalTime);
}

void ClientSocket::endReply(bool keepAlive) {
    flush();
    // Closing with unread bytes would reset the connection and lose the reply, so they are dropped for a moment.
    if (phase_ == Phase::Refused)
        return timeout_.restart(lingerTime);
    timeout_.restart(idleTime);
    if (!keepAlive)
        return disconnectFromHost();
    phase_ = Phase::Idle;
    if (!unread_.isEmpty())
        QMetaObject::invokeMethod(this, &ClientSocket::receive, Qt::QueuedConnection);
}

void ClientSocket::receive() {
    // A queued call can come after the connection was dropped.
    if (!isOpen())
        return;
    if (phase_ == Phase::Refused || state() != ConnectedState) {
        skip(bytesAvailable());
        return;
    }
    // Asked for just what has come, Qt hands its buffer over without a copy.
    unread_ += read(bytesAvailable());
    if (phase_ == Phase::Reply) {
        if (unread_.size() > mostBytesAhead)
            abort();
        return;
    }
    if (unread_.isEmpty())
        return;
    // It keeps asking, and reads no answers.
    if (phase_ == Phase::Idle && bytesToWrite() > mostUnsentBytes)
        return abort();

    const bool begins = phase_ == Phase::Idle;
    std::string_view bytes = QByteArrayView(unread_);
    const Result<bool> whole = readRequest(bytes);
    unread_ = bytes.empty() ? QByteArray() : std::move(unread_).last(std::ssize(bytes));
    if (!whole)
        refuse(whole.error());
    else if (unread_.size() > mostBytesAhead)
        abort();
    else if (*whole)
        handOver();
    else if (phase_ == Phase::Body || (begins && phase_ == Phase::Head))
        timeout_.restart(arrivalTime);
}

Result<bool> ClientSocket::readRequest(std::string_view& bytes) {
    if (phase_ == Phase::Idle) {
        // Some clients end a body with a line break that they do not count.
        bytes.remove_prefix(std::min(bytes.find_first_not_of("\r\n"), bytes.size()));
        if (bytes.empty())
            return false;
        reader_.emplace();
        phase_ = Phase::Head;
    }
    if (phase_ == Phase::Body)
        return reader_->readBody(bytes, server_.maxBodyBytes());

    if (Result<bool> whole = reader_->readHead(bytes); !whole || !*whole)
        return whole;
    head_ = reader_->head();
    phase_ = Phase::Body;
    if (std::optional<Error> fault = findEarlyFault())
        return std::unexpected(std::move(*fault));
    Result<bool> whole = reader_->readBody(bytes, server_.maxBodyBytes());
    // curl waits a second for this before it sends a large body.
    if (whole && !*whole && head_.readsChunks && lowered(head_.header("expect")) == "100-continue")
        write("HTTP/1.1 100 Continue\r\n\r\n");
    return whole;
}

/// A small request is refused later instead, in a way that keeps the connection usable.
std::optional<Error> ClientSocket::findEarlyFault() const {
    const bool webSocket = lowered(head_.header("upgrade")) == "websocket";
    if (!webSocket && !reader_->hasLargeBody())
        return std::nullopt;
    if (std::optional<Error> fault = server_.findFault(head_))
        return fault;
    if (webSocket) // This status makes Codex fall back to HTTP at once.
        return refusal(426, Text::tr("The gateway does not speak WebSocket. Send the request over HTTP."));
    if (head_.isOpen())
        return refusal(413, Text::tr("This route takes no body."));
    return std::nullopt;
}

void ClientSocket::handOver() {
    phase_ = Phase::Reply;
    timeout_.setPaused(true);
    auto* reply = new HttpResponse(std::move(head_), reader_->takeBody(), *this, &server_);
    reader_.reset();
    server_.serve(*reply);
}

void ClientSocket::giveUp() {
    if (phase_ == Phase::Head || phase_ == Phase::Body)
        refuse(refusal(408, Text::tr("The request did not arrive within 30 s.")));
    else
        abort();
}

void ClientSocket::refuse(const Error& error) {
    RequestHead head = reader_->head();
    head.keepsAlive = false;
    phase_ = Phase::Refused;
    reader_.reset();
    unread_.clear();
    (new HttpResponse(std::move(head), {}, *this, &server_))->fail(error);
}

} // namespace fusion
