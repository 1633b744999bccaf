#pragma once

#include "core/chat/protocol.h"
#include "core/text/json.h"

#include <vector>

namespace fusion {

/// What is known about a provider, from resources/config/presets.json.
struct Preset {
    std::string name;
    std::string title;
    std::vector<std::string> variables; ///< Where people usually keep its key.
    bool local = false;
    json::value defaults; ///< Keys of an item of `providers`.
};

const std::vector<Preset>& presets();
const Preset* findPreset(std::string_view name);

/// A well-known variable that is set. It is offered by name, and read only once the configuration names it.
struct OfferedKey {
    std::string preset;
    std::string variable;
};

std::vector<OfferedKey> offeredKeys();

/// An item of `providers` goes by its name, else by its preset's.
std::string providerName(const json::value& item);

/// A new item of `providers` for a preset, or for none, under a name that the others do not have.
json::object newProvider(const std::string& preset, const json::array& others);

/// The address to which an endpoint such as "/models" is appended, from one as people type or paste it.
/// Empty when it is no plain http or https address. The one query that it may have is Azure's api-version.
std::optional<std::string> normalisedBaseUrl(std::string_view typed);
/// The one model that an address of Azure's dated API serves. Empty for any other address.
std::string deploymentIn(std::string_view baseUrl);

} // namespace fusion
