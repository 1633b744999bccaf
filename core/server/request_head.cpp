#include "core/server/request_head.h"

#include "core/text/strings.h"
#include "core/text/text.h"

#include <QUrl>
#include <QUrlQuery>

namespace fusion {

std::string_view RequestHead::header(std::string_view name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? std::string_view() : found->second;
}

std::string RequestHead::parameter(const char* name) const {
    return QUrlQuery(toQString(query).replace('+', ' ')).queryItemValue(name, QUrl::FullyDecoded).toStdString();
}

std::string_view RequestHead::apiPath() const {
    std::string_view rest = path;
    for (int prefixes = 0; prefixes < 2 && rest.starts_with("/v1/"); ++prefixes)
        rest.remove_prefix(std::string_view("/v1").size());
    return rest;
}

Protocol RequestHead::protocol() const {
    if (apiPath().starts_with("/responses"))
        return Protocol::Responses;
    const bool anthropic = apiPath().starts_with("/messages") ||
                           (apiPath() != "/chat/completions" && headers.contains("anthropic-version"));
    return anthropic ? Protocol::Messages : Protocol::Chat;
}

void RequestHead::setTarget(std::string_view target) {
    const std::string_view encoded = target.substr(0, target.find('?'));
    query = target.substr(std::min(encoded.size() + 1, target.size()));
    // A client that takes the gateway for a proxy names the whole URL.
    const QString decoded =
        encoded.starts_with('/') ? QUrl::fromPercentEncoding(QByteArray(encoded)) : QUrl(toQString(encoded)).path();
    path = replaced(decoded.toStdString(), "//", "/");
    if (path.size() > 1 && path.ends_with('/'))
        path.pop_back();
}

void RequestHead::addHeader(std::string_view name, std::string_view value) {
    const auto [entry, isNew] = headers.try_emplace(lowered(trimmed(name)), trimmed(value));
    if (!isNew)
        entry->second.append(", ").append(trimmed(value));
}

} // namespace fusion
