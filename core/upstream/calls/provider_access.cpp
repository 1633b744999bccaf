#include "core/upstream/calls/provider_access.h"

#include "core/config/secrets/provider_secrets.h"
#include "core/protocol/provider_codec.h"
#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {
namespace {

/// Anything shorter is a placeholder, and removing it would tear ordinary words apart.
constexpr std::size_t shortestSecret = 5;
constexpr std::size_t shortestSecretPart = 8;

} // namespace

HttpRequest providerRequest(const ProviderSettings& provider, Protocol protocol, std::string_view path,
                            Headers headers) {
    headers.merge(providerHeaders(protocol, provider.apiKey));
    for (const auto& [name, value] : provider.headers)
        headers[lowered(name)] = value;
    return {.url = provider.baseUrl + std::string(path), .headers = std::move(headers), .proxy = provider.proxy};
}

std::string withoutSecrets(std::string text, const ProviderSettings& provider) {
    for (const std::string& secret : secretsOf(provider)) {
        if (secret.size() < shortestSecret)
            continue;
        text = replaced(std::move(text), secret, "[hidden]");
        // A quote that was shortened may end in the middle of a secret.
        for (std::size_t size = secret.size() - 1; size >= shortestSecretPart; --size) {
            if (text.ends_with(std::string_view(secret).substr(0, size)))
                text.replace(text.size() - size, size, "[hidden]");
        }
    }
    return text;
}

Error withoutSecrets(Error error, const ProviderSettings& provider) {
    error.message = withoutSecrets(std::move(error.message), provider);
    return error;
}

} // namespace fusion
