#pragma once

#include "core/chat/error.h"
#include "core/server/client_socket.h"

#include <QPointer>

namespace fusion {

/// The answer to one request, whole or as a stream. The server owns it, and it deletes itself once it has
/// ended or its client has gone. Writing after that does nothing.
class HttpResponse : public QObject {
    Q_OBJECT

public:
    HttpResponse(RequestHead head, std::string body, ClientSocket& socket, QObject* parent);

    const RequestHead& head() const { return head_; }
    /// The request's.
    std::string_view body() const { return body_; }
    std::string takeBody() { return std::move(body_); }
    bool hasEnded() const { return ended_; }
    void setHeader(std::string_view name, std::string_view value);

    void send(int status, std::string_view body, std::string_view contentType = "application/json");
    void send(const json::value& body) { send(200, writeJson(body)); }
    /// In the shape of the protocol that was called.
    void fail(const Error& error);

    void beginStream(std::string_view contentType);
    bool isStreaming() const { return streaming_; }
    /// A client that is 16 MB behind, and the allowance on top, is dropped.
    void write(std::string_view bytes, std::int64_t allowance = 0);
    std::int64_t unsentBytes() const { return socket_ ? socket_->bytesToWrite() : 0; }
    /// Sends what is written now, and not on the next pass of the event loop.
    void flush();
    void endStream(std::string_view lastBytes);

signals:
    /// The client left or stopped reading before the end.
    void abandoned(const fusion::Error& reason);

private:
    std::string headBytes(int status) const;
    std::string framed(std::string_view bytes) const;
    void transmit(std::string_view bytes);
    void abandon(std::string reason);
    void end();

    RequestHead head_;
    std::string body_;
    QPointer<ClientSocket> socket_;
    Headers headers_;
    bool streaming_ = false;
    bool ended_ = false;
};

} // namespace fusion
