#pragma once

#include "core/time/clock.h"
#include "core/upstream/http/transfer.h"

#include <QFuture>
#include <QPointer>
#include <QThreadPool>
#include <QTimer>
#include <QUrl>

#include <map>

namespace fusion {

/// Outgoing HTTP: libcurl's multi interface on the Qt event loop, with connections kept warm.
/// Upstream owns it, and it outlives every Transfer.
class Transport : public QObject {
    Q_OBJECT

public:
    explicit Transport(Clock& clock);
    ~Transport() override;

    Clock& clock() const { return clock_; }

    /// Takes a transfer whose reply is complete for its reader, and gives its last bytes a moment to
    /// arrive. Hanging up instead would cost the next call a new connection.
    void retire(std::unique_ptr<Transfer> transfer);

private:
    friend class Transfer;
    class SocketWatch;

    struct Retired {
        std::unique_ptr<Transfer> transfer;
        Alarm limit;
    };

    struct ProxyLookup {
        QFuture<QUrl> proxy;
        SteadyTime at;
    };

    /// The system takes milliseconds to answer, so the answer is kept for some seconds. An empty URL means none.
    QFuture<QUrl> proxyFor(const HttpRequest& request);
    void act(int socket, int events);
    static int watchSocket(void* easy, int socket, int what, void* transport, void* watch);
    static int setTimer(void* multi, long milliseconds, void* transport);

    Clock& clock_;
    void* multi_ = nullptr;
    QTimer timer_;
    QThreadPool proxyLookups_;
    std::map<std::pair<std::string, std::string>, ProxyLookup> proxies_; ///< By the URL and the proxy setting.
    std::vector<QPointer<Transfer>> due_;                                ///< Those with something to deliver.
    std::map<Transfer*, Retired> retired_;
};

} // namespace fusion
