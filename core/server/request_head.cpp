#include "core/server/request_head.h"

#include "core/text/strings.h"
#include "core/text/text.h"

#include <QUrl>
#include <QUrlQuery>

#include <ranges>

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

void RequestHead::setTarget(std::string_view decodedPath) {
    path = replaced(std::string(decodedPath), "//", "/");
    if (path.size() > 1 && path.ends_with('/'))
        path.pop_back();
}

void RequestHead::addHeader(std::string_view name, std::string_view value) {
    const auto [entry, isNew] = headers.try_emplace(lowered(trimmed(name)), trimmed(value));
    if (!isNew)
        entry->second.append(", ").append(trimmed(value));
}

RequestHead parseRequestHead(std::string_view bytes) {
    RequestHead head;
    for (const auto range : trimmed(bytes) | std::views::split('\n')) {
        const std::string_view line(range);
        if (head.method.empty()) {
            const QStringList words = toQString(line).split(' ');
            head.method = words.front().toStdString();
            head.setTarget(QUrl::fromPercentEncoding(words.value(1).section('?', 0, 0).toUtf8()).toStdString());
        } else if (const std::size_t colon = line.find(':'); colon != std::string_view::npos) {
            head.addHeader(line.substr(0, colon), line.substr(colon + 1));
        }
    }
    return head;
}

} // namespace fusion
