#pragma once

#include "core/clients/client_setup.h"

namespace fusion {

/// One key's change, fit to show: values are written as JSON, and secrets are masked.
struct KeyChange {
    std::string key;
    std::optional<std::string> before;
    std::optional<std::string> after;

    bool operator==(const KeyChange&) const = default;
};

/// What connecting or undoing changes, and what the user should know about it.
struct ConnectReport {
    QString file;
    std::vector<KeyChange> changes;
    std::vector<std::string> notes; ///< What follows from the changes.
    std::vector<std::string> warnings;
    bool undoable = false;  ///< Whether an earlier change was on record.
    bool addsGuard = false; ///< Whether a model of the gateway could approve commands until now.
};

/// Of those keys. Where one has a value, that is ours and may be shown, unless it is the client key.
std::vector<KeyChange> changesBetween(const json::value& before, const json::value& after,
                                      const std::vector<WantedKey>& keys, const KeyRules& rules);

/// What becomes of a client's threads if these settings give it another provider, and how to reach them.
std::optional<std::string> threadsNote(const ClientSetup& setup, const json::value& before, const json::value& after);

/// Of the settings, and of the variables that a client with them would have.
std::vector<std::string> warningsAbout(const ClientSetup& setup, const json::value& settings,
                                       QProcessEnvironment environment, const std::string& url);

} // namespace fusion
