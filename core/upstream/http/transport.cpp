#include "core/upstream/http/transport.h"

#include "core/platform/system.h"
#include "core/text/text.h"
#include "core/upstream/http/proxy.h"

#include <QSocketNotifier>
#include <QtConcurrentRun>

#include <curl/curl.h>

namespace fusion {
namespace {

constexpr long warmConnections = 128;
constexpr std::chrono::seconds lastBytesLimit(3);

} // namespace

class Transport::SocketWatch : public QObject {
public:
    SocketWatch(Transport& transport, int socket)
        : QObject(&transport), read_(socket, QSocketNotifier::Read), write_(socket, QSocketNotifier::Write) {
        connect(&read_, &QSocketNotifier::activated, this,
                [&transport, socket] { transport.act(socket, CURL_CSELECT_IN); });
        connect(&write_, &QSocketNotifier::activated, this,
                [&transport, socket] { transport.act(socket, CURL_CSELECT_OUT); });
        // Under Wine a refusal or a reset can fail to wake the notifiers, and the call would wait for its timeout.
        if constexpr (onWindows) {
            auto* lookAgain = new QTimer(this);
            connect(lookAgain, &QTimer::timeout, this, [&transport, socket] { transport.act(socket, 0); });
            lookAgain->start(std::chrono::milliseconds(200));
        }
    }

    void watch(int what) {
        read_.setEnabled(what == CURL_POLL_IN || what == CURL_POLL_INOUT);
        write_.setEnabled(what == CURL_POLL_OUT || what == CURL_POLL_INOUT);
    }

private:
    QSocketNotifier read_;
    QSocketNotifier write_;
};

Transport::Transport(Clock& clock) : clock_(clock), timer_(this) {
    curl_global_init(CURL_GLOBAL_DEFAULT);
    multi_ = curl_multi_init();
    curl_multi_setopt(multi_, CURLMOPT_MAXCONNECTS, warmConnections);
    curl_multi_setopt(multi_, CURLMOPT_SOCKETFUNCTION, &Transport::watchSocket);
    curl_multi_setopt(multi_, CURLMOPT_SOCKETDATA, this);
    curl_multi_setopt(multi_, CURLMOPT_TIMERFUNCTION, &Transport::setTimer);
    curl_multi_setopt(multi_, CURLMOPT_TIMERDATA, this);
    proxyLookups_.setMaxThreadCount(1);
    timer_.setSingleShot(true);
    timer_.setTimerType(Qt::PreciseTimer);
    connect(&timer_, &QTimer::timeout, this, [this] { act(static_cast<int>(CURL_SOCKET_TIMEOUT), 0); });
}

Transport::~Transport() {
    retired_.clear();
    curl_multi_cleanup(multi_);
    curl_global_cleanup();
}

QFuture<QUrl> Transport::proxyFor(const HttpRequest& request) {
    const SteadyTime now = clock_.steadyNow();
    std::erase_if(proxies_, [&](const auto& entry) { return now - entry.second.at > std::chrono::seconds(10); });
    const auto [entry, isNew] = proxies_.try_emplace({request.url, request.proxy}, ProxyLookup{.at = now});
    QFuture<QUrl>& proxy = entry->second.proxy;
    if (!isNew)
        return proxy;
    if (const QUrl url(toQString(request.url)); request.proxy == "direct" || isLoopbackUrl(url))
        proxy = QtFuture::makeReadyValueFuture(QUrl());
    else if (request.proxy == "system")
        proxy = QtConcurrent::run(&proxyLookups_, systemProxyFor, url);
    else
        proxy = QtFuture::makeReadyValueFuture(QUrl(toQString(request.proxy)));
    return proxy;
}

void Transport::retire(std::unique_ptr<Transfer> transfer) {
    if (transfer->isOver())
        return;
    Transfer* key = transfer.get();
    const auto drop = [this, key] { retired_.erase(key); };
    key->disconnect();
    connect(key, &Transfer::ended, this, drop);
    retired_[key] = {std::move(transfer), clock_.after(lastBytesLimit, drop)};
}

void Transport::act(int socket, int events) {
    int count = 0;
    curl_multi_socket_action(multi_, socket, events, &count);
    while (const CURLMsg* message = curl_multi_info_read(multi_, &count)) {
        Transfer* transfer = nullptr;
        curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &transfer);
        transfer->curlResult_ = message->data.result;
        due_.emplace_back(transfer);
    }
    for (const QPointer<Transfer>& transfer : std::exchange(due_, {})) {
        if (transfer)
            transfer->deliver();
    }
}

int Transport::watchSocket(void*, int socket, int what, void* transport, void* watch) {
    auto& self = *static_cast<Transport*>(transport);
    auto* socketWatch = static_cast<SocketWatch*>(watch);
    if (!socketWatch) {
        socketWatch = new SocketWatch(self, socket);
        curl_multi_assign(self.multi_, socket, socketWatch);
    }
    socketWatch->watch(what);
    if (what == CURL_POLL_REMOVE)
        socketWatch->deleteLater();
    return 0;
}

int Transport::setTimer(void*, long milliseconds, void* transport) {
    QTimer& timer = static_cast<Transport*>(transport)->timer_;
    if (milliseconds < 0)
        timer.stop();
    else
        timer.start(Milliseconds(milliseconds));
    return 0;
}

} // namespace fusion
