#include "core/protocol/provider_codec.h"

#include "core/protocol/extras.h"
#include "core/protocol/fitting/fitting.h"
#include "core/protocol/fitting/workarounds.h"
#include "core/protocol/wire_format.h"

namespace fusion {
namespace {

/// Whether the keys below this one are the user's own words, which may look like parameters.
bool holdsUserKeys(const json::key_value_pair& field) {
    constexpr auto keys = std::to_array<std::string_view>(
        {"parameters", "input_schema", "format", "response_format", "metadata", "input"});
    return field.value().is_object() && std::ranges::contains(keys, std::string_view(field.key()));
}

void dropEverywhere(json::value& value, std::string_view key) {
    if (json::array* items = value.if_array()) {
        for (json::value& item : *items)
            dropEverywhere(item, key);
    } else if (json::object* object = value.if_object()) {
        object->stable_erase(key);
        for (auto& field : *object) {
            if (!holdsUserKeys(field))
                dropEverywhere(field.value(), key);
        }
    }
}

void dropParameter(json::value& body, std::string_view path) {
    json::object& object = body.get_object();
    const std::size_t dot = path.find('.');
    const std::string_view head = path.substr(0, dot);
    if (dot == std::string_view::npos) {
        object.stable_erase(head);
    } else if (head == "*") {
        dropEverywhere(body, path.substr(dot + 1));
    } else if (member(body, head).is_object()) {
        dropParameter(object[head], path.substr(dot + 1));
        if (object[head].get_object().empty())
            object.stable_erase(head);
    }
}

Headers requestHeaders(const Request& request, const Target& target, const Dialect& dialect) {
    Headers headers{{"content-type", "application/json"}};
    if (request.origin != Protocol::Messages || target.protocol != Protocol::Messages)
        return headers;
    for (const auto& [name, value] : request.headers) {
        const bool refused = name == "anthropic-beta" && dialect.needs(Adjustment::NoBetaHeaders);
        if (name.starts_with("anthropic-") && name != "anthropic-version" && !refused)
            headers.emplace(name, value);
    }
    return headers;
}

} // namespace

std::string_view endpointPath(Protocol protocol) {
    return wireFormat(protocol).path;
}

Headers providerHeaders(Protocol protocol, std::string_view apiKey) {
    Headers headers;
    if (protocol == Protocol::Messages)
        headers["anthropic-version"] = "2023-06-01";
    if (apiKey.empty())
        return headers;
    if (protocol == Protocol::Messages)
        headers["x-api-key"] = apiKey;
    else
        headers["authorization"] = std::string("Bearer ").append(apiKey);
    return headers;
}

Result<EncodedRequest> encodeRequest(const Request& request, const Target& target, const Dialect& dialect) {
    return fitRequest(request, target, dialect).transform([&](FittedRequest&& fitted) {
        json::value body = wireFormat(target.protocol).requestBody(std::move(fitted));
        applyMergePatch(body.get_object(), target.extraBody);
        applyWorkarounds(body.get_object(), request, target, dialect);
        for (const std::string& path : dialect.dropped)
            dropParameter(body, path);
        return EncodedRequest{requestHeaders(request, target, dialect), writeJson(body)};
    });
}

} // namespace fusion
