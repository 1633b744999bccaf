#pragma once

#include "tests/support/test_certificate.h"

#include <QTcpServer>

namespace fusion {

/// A small server on loopback that passes every connection to one other loopback port, whatever host
/// was asked for: an HTTP proxy, a SOCKS5 proxy, or a TLS front with a certificate of its own.
class LoopbackRelay : public QObject {
public:
    enum class Kind { HttpProxy, Socks5Proxy, Tls };

    LoopbackRelay(Kind kind, int targetPort, int certificateDays = 1);

    int port() const { return server_->serverPort(); }
    /// As in socks5://127.0.0.1:PORT.
    std::string url() const;
    const QByteArray& certificate() const { return certificate_.pem(); }
    void trust() { certificate_.trust(); }

    std::string credentials;          ///< As user:password, if the proxy is to demand them.
    std::vector<std::string> targets; ///< What was asked for: a URL, or host:port.

private:
    void greetHttp(QTcpSocket* client);
    void greetSocks(QTcpSocket* client, int step);
    void join(QTcpSocket* client, const QByteArray& first);

    Kind kind_;
    int targetPort_;
    TestCertificate certificate_;
    std::unique_ptr<QTcpServer> server_;
};

} // namespace fusion
