#pragma once

#include "core/chat/error.h"
#include "core/server/request_head.h"
#include "core/time/countdown.h"

#include <QTcpSocket>

namespace fusion {

/// An accepted connection. QHttpServer buffers whatever it is sent, so this socket looks at the bytes first
/// and refuses a request that is too large, too slow or not allowed. QHttpServer owns it.
class ClientSocket : public QTcpSocket {
    Q_OBJECT

public:
    struct Rules {
        std::function<std::int64_t()> maxBodyBytes;
        std::function<std::optional<Error>(const RequestHead&)> findFault;
    };

    ClientSocket(Clock& clock, const Rules& rules);

    /// A whole request has arrived, and is being answered.
    void beginReply();
    /// The next request may come.
    void endReply();

private:
    enum class Phase { Head, Body, Reply, Refused };

    void inspect();
    void inspectHead();
    void awaitBody();
    void inspectBody(std::int64_t newBytes);
    void giveUp();
    void refuse(const Error& error);

    const Rules& rules_;
    Phase phase_ = Phase::Head;
    std::string headBytes_;
    RequestHead head_;
    std::int64_t bodyBytes_ = 0;
    Countdown timeout_;
};

} // namespace fusion
