#include "core/mcp/mcp_protocol.h"

#include "core/text/strings.h"
#include "core/text/version.h"

#include <algorithm>
#include <format>
#include <utility>

namespace fusion {
namespace {

std::string contentText(const json::value& content) {
    const std::string_view type = stringAt(content, "type");
    const json::value& resource = member(content, "resource");
    if (type == "text")
        return std::string(stringAt(content, "text"));
    if (member(resource, "text").is_string())
        return std::string(stringAt(resource, "text"));
    if (type == "resource_link")
        return std::format("[{}]({})", stringAt(content, "name"), stringAt(content, "uri"));
    return std::format("[{} left out]", type);
}

bool spellsOut(const std::string& text, const json::value& data) {
    return data.is_string() ? trimmed(text) == trimmed(data.get_string()) : parseJson(text) == data;
}

bool holdsData(const std::vector<std::string>& texts, const json::value& data) {
    const auto holdsIt = [&](const std::string& text) {
        return spellsOut(text, data) || (data.is_structured() && text.contains(writeJson(data)));
    };
    if (std::ranges::any_of(texts, holdsIt))
        return true;
    // Servers wrap what is no object, as in {"result": …}, and give each item of a list a text of its own.
    if (const json::object* wrapper = data.if_object(); wrapper && wrapper->size() == 1)
        return holdsData(texts, wrapper->begin()->value());
    return data.is_array() && !texts.empty() && std::ranges::equal(texts, data.get_array(), spellsOut);
}

} // namespace

json::object rpcMessage(std::string_view method, json::object parameters) {
    return {{"jsonrpc", "2.0"}, {"method", method}, {"params", std::move(parameters)}};
}

json::object rpcResult(const json::value& id, json::object result) {
    return {{"jsonrpc", "2.0"}, {"id", id}, {"result", std::move(result)}};
}

json::object rpcError(const json::value& id, RpcError code, std::string_view message, json::value data) {
    json::object error{{"code", std::to_underlying(code)}, {"message", message}};
    if (!data.is_null())
        error["data"] = std::move(data);
    return {{"jsonrpc", "2.0"}, {"id", id}, {"error", std::move(error)}};
}

json::object mcpIdentity() {
    return {{"name", "fusion-gateway"}, {"version", productVersion()}};
}

json::object mcpTextResult(std::string_view text, bool failed) {
    return {{"content", json::array(1, json::object{{"type", "text"}, {"text", text}})}, {"isError", failed}};
}

std::string mcpResultText(const json::value& result) {
    std::vector<std::string> texts;
    for (const json::value& content : arrayAt(result, "content")) {
        if (std::string text = contentText(content); stringAt(content, "type") != "image" && !trimmed(text).empty())
            texts.push_back(std::move(text));
    }
    if (const json::value& data = member(result, "structuredContent"); !data.is_null() && !holdsData(texts, data))
        texts.push_back(writeJson(data));
    return joined(texts, "\n");
}

} // namespace fusion
