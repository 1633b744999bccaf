#include "core/server/access_guard.h"

#include "core/text/strings.h"
#include "core/text/text.h"

#include <QHostAddress>
#include <QUrl>

#include <openssl/crypto.h>

namespace fusion {
namespace {

/// Takes the same time wherever two keys of one length differ.
bool isSameKey(std::string_view given, std::string_view expected) {
    return given.size() == expected.size() && CRYPTO_memcmp(given.data(), expected.data(), given.size()) == 0;
}

/// Claude Code may send both headers, one of them left over from another setup.
bool presentsKey(const RequestHead& head, std::string_view key) {
    constexpr std::string_view scheme = "bearer ";
    const std::string_view authorization = head.header("authorization");
    const bool bearer = lowered(authorization.substr(0, scheme.size())) == scheme;
    return !key.empty() && ((bearer && isSameKey(trimmed(authorization.substr(scheme.size())), key)) ||
                            isSameKey(head.header("x-api-key"), key));
}

/// A web page can point a name of its own at this machine, so only names that the user chose are served.
bool isAllowedHost(std::string_view header, const ServerSettings& settings) {
    const QUrl url("http://" + toQString(header), QUrl::StrictMode);
    if (!url.isValid() || url.host().isEmpty() || header.find_first_of("@/?#") != std::string_view::npos)
        return false;
    const std::string host = url.host().toStdString();
    const auto matches = [&](const std::string& allowed) {
        return matchesPattern(allowed, host) || matchesPattern(allowed, header);
    };
    return host == "localhost" || QHostAddress(url.host()).isLoopback() || host == lowered(settings.host) ||
           std::ranges::any_of(settings.allowedHosts, matches);
}

Error forbidden(std::string message) {
    return {.kind = ErrorKind::Forbidden, .status = 403, .message = std::move(message)};
}

Error unauthorised(std::string message) {
    return {.kind = ErrorKind::Authentication, .status = 401, .message = std::move(message)};
}

} // namespace

bool isAllowedOrigin(std::string_view origin, const ServerSettings& settings) {
    return std::ranges::any_of(settings.allowedOrigins, [&](const std::string& allowed) {
        return matchesPattern(allowed, origin) || matchesPattern(allowed, std::string(origin) + "/");
    });
}

std::string clientKeyName(const RequestHead& head, const ServerSettings& settings) {
    for (const auto& [name, client] : settings.keys) {
        if (presentsKey(head, client.key))
            return name;
    }
    return {};
}

std::optional<Error> findAccessFault(const RequestHead& head, const ServerSettings& settings,
                                     std::string_view instanceId) {
    constexpr std::size_t longestQuote = 200;
    if (const std::string_view host = head.header("host"); !isAllowedHost(host, settings)) {
        return forbidden(Text::tr("The host “%1” is not allowed. If it is yours, add it to server.allowed_hosts.")
                             .arg(firstBytes(host, longestQuote)));
    }
    if (const std::string_view origin = head.header("origin");
        head.headers.contains("origin") && !isAllowedOrigin(origin, settings)) {
        return forbidden(Text::tr("The origin “%1” is not allowed. If you trust it, add it to server.allowed_origins.")
                             .arg(firstBytes(origin, longestQuote)));
    }
    if (head.header("x-fusion-via").contains(instanceId)) {
        return invalidRequest(
            Text::tr("This request has already passed through this gateway. A provider's base_url points back at it."));
    }
    if (head.isOpen() || head.isPublic())
        return std::nullopt;
    if (head.isAdmin() && !presentsKey(head, settings.adminKey))
        return unauthorised(Text::tr("The admin key is missing or wrong. fusion-gateway key --admin prints it."));
    if (!head.isAdmin() && !settings.apiKey.empty() && !presentsKey(head, settings.apiKey) &&
        clientKeyName(head, settings).empty()) {
        return unauthorised(Text::tr("The gateway's key is missing or wrong. fusion-gateway key prints it. Send it as "
                                     "Authorization: Bearer KEY, or as x-api-key."));
    }
    return std::nullopt;
}

} // namespace fusion
