#pragma once

#include "core/chat/error.h"
#include "core/time/clock.h"

#include <QObject>
#include <QUrl>

#include <deque>
#include <vector>

class QHostAddress;
class QSocketNotifier;
struct redisAsyncContext;

namespace fusion {

/// One connection to Valkey or Redis, on the event loop of its owner's thread. It ends at its first failure.
class ValkeyClient : public QObject {
    Q_OBJECT

public:
    /// Gets the reply if that is a text, else its first element.
    using Handler = std::function<void(const std::string&)>;

    /// From redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE], or rediss:// for TLS.
    ValkeyClient(QUrl address, Clock& clock);
    ~ValkeyClient() override;

    /// Only after connected(). Replies come in order, and none comes after failed().
    void send(const std::vector<std::string>& command, Handler handler = {});

signals:
    void connected();
    /// Emitted once, from the event loop, so the receiver may destroy the client.
    void failed(const std::string& cause);

private:
    void open(const QHostAddress& host);
    void watchSocket();
    Result<void> startTls();
    void take(const void* reply);
    void expectReply();
    void fail(const std::string& cause);

    QUrl address_;
    Clock& clock_;
    redisAsyncContext* context_ = nullptr;
    QSocketNotifier* readable_ = nullptr;
    QSocketNotifier* writable_ = nullptr;
    std::deque<Handler> handlers_;
    Alarm timeout_;
    bool ended_ = false;
};

} // namespace fusion
