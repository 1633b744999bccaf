#pragma once

#include "core/config/settings.h"

namespace fusion {

/// What must not be shown or recorded of a provider: its key, passwords in its addresses, and headers that
/// are named like credentials. Some may be empty.
std::vector<std::string> secretsOf(const ProviderSettings& provider);

/// Those of all providers, and the gateway's own keys: what is always masked.
std::vector<std::string> secretsIn(const Settings& settings);

} // namespace fusion
