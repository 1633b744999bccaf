#pragma once

#include "core/config/settings.h"
#include "core/upstream/http/transfer.h"

// How a provider's secrets get into its requests.
namespace fusion {

/// A request for a path below the provider's base URL. The user's own headers outrank the given ones.
HttpRequest providerRequest(const ProviderSettings& provider, Protocol protocol, std::string_view path,
                            Headers headers);

} // namespace fusion
