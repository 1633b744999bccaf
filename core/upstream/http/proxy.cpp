#include "core/upstream/http/proxy.h"

#include "core/text/text.h"

#include <QHostAddress>
#include <QNetworkProxyFactory>

namespace fusion {

bool isLoopbackUrl(const QUrl& url) {
    const QHostAddress address(url.host());
    return url.host() == "localhost" || url.host().endsWith(".localhost") || address.isLoopback() ||
           address == QHostAddress::AnyIPv4 || address == QHostAddress::AnyIPv6;
}

QUrl systemProxyFor(const QUrl& url) {
    const QNetworkProxy proxy = QNetworkProxyFactory::systemProxyForQuery(QNetworkProxyQuery(url)).value(0);
    QUrl address;
    if (proxy.hostName().isEmpty())
        return address;
    address.setScheme(proxy.type() == QNetworkProxy::Socks5Proxy ? "socks5" : "http");
    address.setHost(proxy.hostName());
    address.setPort(proxy.port());
    if (!proxy.user().isEmpty()) {
        address.setUserName(proxy.user());
        address.setPassword(proxy.password());
    }
    return address;
}

std::string shownUrl(const QUrl& url) {
    return url.toString(QUrl::RemoveUserInfo | QUrl::RemoveQuery | QUrl::RemoveFragment).toStdString();
}

std::string shownUrl(std::string_view url) {
    return shownUrl(QUrl(toQString(url)));
}

} // namespace fusion
