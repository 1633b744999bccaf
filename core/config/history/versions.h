#pragma once

#include "core/config/file/document.h"

// What the history keeps of a document, how two of them differ, and how one is brought back.
namespace fusion {

/// The known keys alone, with each secret that is spelled out replaced by a mark. References stay.
json::value withoutSecrets(const json::value& document);

struct SettingChange {
    std::string key; ///< Providers go by their names: "providers.relay.base_url".
    /// Empty for "not set". Of a list, only the items that left and those that came, unless just the order changed.
    std::string before;
    std::string after;

    bool operator==(const SettingChange&) const = default;
};

/// How the settings differ in effect, so that spelling out a default is no change. It shows no secret.
std::vector<SettingChange> differences(const json::value& before, const json::value& after);

/// The current document with an earlier version's settings. Its unknown keys and its secrets stay,
/// but no secret moves to a provider or an MCP server at another address.
json::value restored(const json::value& version, const json::value& current);

/// Whether a secret that one document spells out is missing from the other.
bool losesSecrets(const json::value& before, const json::value& after);

} // namespace fusion
