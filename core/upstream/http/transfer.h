#pragma once

#include "core/chat/error.h"
#include "core/chat/request.h"

#include <QFuture>
#include <QObject>
#include <QUrl>

struct curl_slist;

namespace fusion {

class Transport;

constexpr std::size_t maxReplyMegabytes = 64;

struct HttpRequest {
    std::string url;
    Headers headers;
    std::optional<std::string> body; ///< With one it is a POST, else a GET.
    std::string proxy = "system";    ///< Or "direct", or a URL.
    bool followsRedirects = false;   ///< Only for a request with no secret. Otherwise a redirect is an error.
    bool freshConnection = false;
    std::string method;     ///< In place of GET or POST.
    bool unlimited = false; ///< The reply may be of any length, as a stream of our own gateway is.
};

/// One HTTP request under way, with no time limit of its own. Its creator owns it, on the transport's
/// thread. Destroying it hangs up, and is safe inside its signals.
class Transfer : public QObject {
    Q_OBJECT

public:
    Transfer(Transport& transport, HttpRequest request);
    ~Transfer() override;

    /// Zero until the reply's head has come.
    int status() const;
    bool statusIsSuccess() const { return status() / 100 == 2; }
    Headers headers() const;
    /// The URL, and the proxy if there is one, as errors name them.
    std::string destination() const;
    /// It failed because a kept connection closed without a byte of reply, so a fresh one may well work.
    bool metStaleConnection() const { return sends_ > 1 && request_.body; }
    /// The request has gone out, and no status has turned it down, so the server may be working on it.
    bool mayBeBilled() const { return sends_ > 0 && status() < 300; }
    bool isOver() const { return over_; }

signals:
    void received(std::string_view bytes);
    /// Emitted once and last. A whole reply is no error here, whatever its status, unless it redirects.
    void ended(const fusion::Result<void>& outcome);

private:
    friend class Transport;

    void awaitProxy(const QFuture<QUrl>& lookup);
    void begin(const QUrl& proxy);
    void setHeaders();
    /// Emits what has arrived. libcurl forbids cancelling inside its callbacks, so they only collect.
    void deliver();
    Result<void> outcome() const;
    Error failure(int code) const;
    static std::size_t collect(const char* bytes, std::size_t, std::size_t count, void* transfer);
    static int countSend(void* transfer, char*, char*, int, int);

    Transport& transport_;
    HttpRequest request_;
    QUrl proxy_;
    void* easy_;
    curl_slist* headerList_ = nullptr;
    std::array<char, 256> errorText_{};
    std::string unread_;
    std::size_t size_ = 0;
    int sends_ = 0;
    std::optional<int> curlResult_;
    bool over_ = false;
};

} // namespace fusion
