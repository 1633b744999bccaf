#pragma once

#include "core/config/settings.h"
#include "core/upstream/http/transfer.h"

// How a provider's address and secrets get into its requests.
namespace fusion {

/// Which of a provider's keys a request carries, and how.
struct Credential {
    std::size_t key = 0;
    bool bearer = false; ///< As a bearer token, though the protocol has a header of its own.
};

/// The address of a path, which may have a query, below the provider's base URL.
std::string endpointUrl(const ProviderSettings& provider, std::string_view path);

/// A request for such a path. The user's own headers outrank the given ones.
HttpRequest providerRequest(const ProviderSettings& provider, Protocol protocol, std::string_view path, Headers headers,
                            Credential credential = {});

} // namespace fusion
