#pragma once

#include "core/config/settings.h"
#include "core/upstream/http/transfer.h"

// How a provider's secrets get into its requests, and stay out of everything else.
namespace fusion {

/// A request for a path below the provider's base URL. The user's own headers outrank the given ones.
HttpRequest providerRequest(const ProviderSettings& provider, Protocol protocol, std::string_view path,
                            Headers headers);

/// Providers repeat a refused key in their errors, which clients and records then get.
std::string withoutSecrets(std::string text, const ProviderSettings& provider);
Error withoutSecrets(Error error, const ProviderSettings& provider);

} // namespace fusion
