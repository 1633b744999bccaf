#pragma once

#include <QUrl>

namespace fusion {

/// Whether the address is on this machine. Such a call never goes through a proxy.
bool isLoopbackUrl(const QUrl& url);

/// The proxy that the system names for the address now, or an empty URL. A proxy script can make it slow.
QUrl systemProxyFor(const QUrl& url);

/// An address for a person to read: without the password or query in which a secret could be.
std::string shownUrl(const QUrl& url);
std::string shownUrl(std::string_view url);

} // namespace fusion
