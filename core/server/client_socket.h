#pragma once

#include "core/server/request_reader.h"
#include "core/time/countdown.h"

#include <QTcpSocket>

namespace fusion {

class HttpServer;

/// A client that is further behind is dropped.
constexpr qint64 mostUnsentBytes = 16 * 1024 * 1024;

/// An accepted connection. It gives its server one request at a time, and refuses one that is too large, too slow or
/// not allowed. The server owns it, and it deletes itself once it is closed.
class ClientSocket : public QTcpSocket {
    Q_OBJECT

public:
    explicit ClientSocket(HttpServer& server);

    /// Sends what is written. Then the next request may come, or the connection closes.
    void endReply(bool keepAlive);

private:
    enum class Phase { Idle, Head, Body, Reply, Refused };

    void receive();
    /// True once the request is whole.
    Result<bool> readRequest(std::string_view& bytes);
    std::optional<Error> findEarlyFault() const;
    void handOver();
    void giveUp();
    void refuse(const Error& error);

    HttpServer& server_;
    Phase phase_ = Phase::Idle;
    QByteArray unread_;
    std::optional<RequestReader> reader_;
    RequestHead head_;
    Countdown timeout_;
};

} // namespace fusion
