#include "core/server/http_server.h"

#include "core/server/http_response.h"
#include "core/text/text.h"

#include <QTcpServer>

namespace fusion {
namespace {

QHostAddress addressOf(const std::string& host) {
    return host == "localhost" ? QHostAddress(QHostAddress::LocalHost) : QHostAddress(toQString(host));
}

} // namespace

class HttpServer::Listener : public QTcpServer {
public:
    explicit Listener(HttpServer& server) : QTcpServer(&server), server_(server) {
        constexpr int backlog = 1024;
        setListenBacklogSize(backlog);
        // Qt stops accepting after an error, such as too many open files.
        connect(this, &QTcpServer::acceptError, this,
                [this] { resume_ = server_.clock_.after(std::chrono::seconds(1), [this] { resumeAccepting(); }); });
    }

protected:
    void incomingConnection(qintptr descriptor) override {
        auto socket = std::make_unique<ClientSocket>(server_);
        // Nagle's algorithm would add 40 ms to every stream.
        if (socket->setSocketDescriptor(descriptor))
            socket.release()->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    }

private:
    HttpServer& server_;
    Alarm resume_;
};

HttpServer::~HttpServer() {
    // Otherwise a closing connection would tell its reply that the client has left.
    qDeleteAll(findChildren<HttpResponse*>(Qt::FindDirectChildrenOnly));
}

QString listeningUrl(const std::string& host, int port) {
    const QHostAddress address = addressOf(host);
    QUrl url;
    url.setScheme("http");
    url.setHost(address.isEqual(QHostAddress::Any, QHostAddress::ConvertUnspecifiedAddress) ? "127.0.0.1"
                                                                                            : address.toString());
    url.setPort(port);
    return url.toString();
}

Result<QString> HttpServer::listen(const std::string& host, int port) {
    const QHostAddress address = addressOf(host);
    auto listener = std::make_unique<Listener>(*this);
    // Only the address changes, so the port has to be given up first.
    const bool samePort = listener_ && listener_->serverPort() == port;
    const QHostAddress oldAddress = samePort ? listener_->serverAddress() : QHostAddress();
    if (samePort)
        listener_->close();
    if (address.isNull() || !listener->listen(address, static_cast<quint16>(port))) {
        if (samePort)
            listener_->listen(oldAddress, static_cast<quint16>(port));
        const std::string message =
            listener->serverError() == QAbstractSocket::AddressInUseError
                ? Text::tr("Port %1 is in use. Stop the program that has it, or choose another with --port or "
                           "server.port.")
                      .arg(port)
                : Text::tr("Cannot listen on %1, port %2. Set server.host to an IP address of this machine, and "
                           "server.port to a port that you may use.")
                      .arg(host, port);
        return std::unexpected(Error{.kind = ErrorKind::Network, .status = 500, .message = message});
    }
    delete std::exchange(listener_, listener.release());
    return listeningUrl(host, listener_->serverPort());
}

} // namespace fusion
