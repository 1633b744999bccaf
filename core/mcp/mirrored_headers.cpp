#include "core/mcp/mirrored_headers.h"

#include "core/text/strings.h"
#include "core/text/text.h"

#include <QRegularExpression>

#include <algorithm>

namespace fusion {
namespace {

constexpr std::string_view headerMark = "x-mcp-header";

std::string headerSafe(std::string_view text) {
    const bool plain = std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; });
    if (plain && !text.empty() && trimmed(text) == text && !text.starts_with("=?base64?"))
        return std::string(text);
    return "=?base64?" + QByteArrayView(text).toByteArray().toBase64().toStdString() + "?=";
}

bool holdsHeaderMark(const json::value& value) {
    if (const json::array* items = value.if_array())
        return std::ranges::any_of(*items, holdsHeaderMark);
    return value.is_object() &&
           (member(value, headerMark).is_string() ||
            std::ranges::any_of(value.get_object(), [](const auto& entry) { return holdsHeaderMark(entry.value()); }));
}

} // namespace

bool MirroredHeaders::collect(const json::value& schema, const std::vector<std::string>& path, Marks& marks) {
    static const QRegularExpression token(R"(\A[A-Za-z0-9!#$%&'*+.^_`|~-]+\z)");
    constexpr std::array<std::string_view, 3> plainTypes{"string", "integer", "boolean"};
    if (!schema.is_object())
        return true;
    return std::ranges::all_of(schema.get_object(), [&](const auto& keyword) {
        if (keyword.key() == headerMark) {
            const std::string_view name = stringAt(schema, headerMark);
            return toQString(name).contains(token) && std::ranges::contains(plainTypes, stringAt(schema, "type")) &&
                   marks.try_emplace("mcp-param-" + lowered(name), path).second;
        }
        if (keyword.key() != "properties" || !keyword.value().is_object())
            return !holdsHeaderMark(keyword.value());
        return std::ranges::all_of(keyword.value().get_object(), [&](const auto& property) {
            std::vector<std::string> deeper = path;
            deeper.emplace_back(property.key());
            return collect(property.value(), deeper, marks);
        });
    });
}

bool MirroredHeaders::learn(const json::value& tool) {
    return collect(member(tool, "inputSchema"), {}, tools_[std::string(stringAt(tool, "name"))] = {});
}

Headers MirroredHeaders::of(const json::value& request) const {
    Headers headers{{"mcp-method", std::string(stringAt(request, "method"))}};
    const json::value& parameters = member(request, "params");
    const auto tool = tools_.find(stringAt(parameters, "name"));
    if (stringAt(request, "method") != "tools/call" || tool == tools_.end())
        return headers;
    headers["mcp-name"] = headerSafe(tool->first);
    for (const auto& [header, path] : tool->second) {
        const json::value* argument = &member(parameters, "arguments");
        for (const std::string& key : path)
            argument = &member(*argument, key);
        if (!argument->is_null())
            headers[header] =
                argument->is_string() ? headerSafe(argument->get_string()) : headerSafe(writeJson(*argument));
    }
    return headers;
}

} // namespace fusion
