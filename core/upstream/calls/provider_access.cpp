#include "core/upstream/calls/provider_access.h"

#include "core/protocol/provider_codec.h"
#include "core/text/strings.h"

namespace fusion {

HttpRequest providerRequest(const ProviderSettings& provider, Protocol protocol, std::string_view path,
                            Headers headers) {
    headers.merge(providerHeaders(protocol, provider.apiKey));
    for (const auto& [name, value] : provider.headers)
        headers[lowered(name)] = value;
    return {.url = provider.baseUrl + std::string(path), .headers = std::move(headers), .proxy = provider.proxy};
}

} // namespace fusion
