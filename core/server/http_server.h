#pragma once

#include "core/chat/error.h"
#include "core/server/request_head.h"
#include "core/time/clock.h"

#include <QObject>

namespace fusion {

class HttpResponse;

/// Listens for HTTP/1.1, and owns its connections and their replies.
class HttpServer : public QObject {
public:
    explicit HttpServer(Clock& clock) : clock_(clock) {}
    ~HttpServer() override;

    /// Gives the URL. If it fails, the address that was in use stays so.
    Result<QString> listen(const std::string& host, int port);
    Clock& clock() const { return clock_; }

    virtual std::int64_t maxBodyBytes() const = 0;
    /// Asked before a large body is taken in.
    virtual std::optional<Error> findFault(const RequestHead& head) const = 0;
    /// The request has arrived whole.
    virtual void serve(HttpResponse& reply) = 0;

private:
    class Listener;

    Clock& clock_;
    Listener* listener_ = nullptr;
};

/// Where a client on this machine reaches a server that listens there.
QString listeningUrl(const std::string& host, int port);

} // namespace fusion
