#pragma once

#include "core/config/file/document.h"
#include "core/config/settings.h"

namespace fusion {

/// Where a document holds its providers' keys, each of a list by itself.
std::vector<SettingPath> providerKeyPaths(const json::value& document);

/// What must not be shown or recorded of a provider: its keys, passwords in its addresses, and headers or fields that
/// are named like credentials. Some may be empty.
std::vector<std::string> secretsOf(const ProviderSettings& provider);

/// Those of all providers, and the gateway's own keys: what is always masked.
std::vector<std::string> secretsIn(const Settings& settings);

} // namespace fusion
