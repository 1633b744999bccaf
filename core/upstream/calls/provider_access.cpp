#include "core/upstream/calls/provider_access.h"

#include "core/protocol/provider_codec.h"
#include "core/text/strings.h"

namespace fusion {

std::string endpointUrl(const ProviderSettings& provider, std::string_view path) {
    const std::size_t query = provider.baseUrl.find('?');
    std::string url = provider.baseUrl.substr(0, query).append(path);
    if (query != std::string::npos)
        url.append(path.contains('?') ? "&" : "?").append(provider.baseUrl, query + 1);
    return url;
}

HttpRequest providerRequest(const ProviderSettings& provider, Protocol protocol, std::string_view path, Headers headers,
                            Credential credential) {
    const std::string& key = provider.key(credential.key);
    // Azure's dated API takes a bearer token for one of Entra ID.
    const bool azure = protocol != Protocol::Messages && provider.baseUrl.contains("?api-version=");
    if (!key.empty() && azure)
        headers["api-key"] = key;
    else if (!key.empty() && credential.bearer)
        headers["authorization"] = "Bearer " + key;
    headers.merge(providerHeaders(protocol, azure || credential.bearer ? std::string_view() : key));
    for (const auto& [name, value] : provider.headers)
        headers[lowered(name)] = value;
    return {.url = endpointUrl(provider, path), .headers = std::move(headers), .proxy = provider.proxy};
}

} // namespace fusion
