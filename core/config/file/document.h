#pragma once

#include "core/chat/error.h"
#include "core/text/json.h"

#include <vector>

// A document is a configuration as it is written: unchecked, with its `${VARIABLE}` references and its
// unknown keys, and without the defaults. It is a plain value, so any thread may hold a copy.
namespace fusion {

/// The way to a value, such as {"models", "relay/gpt-4.1", "enabled"}. A list's items go by their number.
using SettingPath = std::vector<std::string>;

/// The path of a dotted key such as "server.port", below another path.
SettingPath pathOf(std::string_view key, SettingPath parent = {});

/// As people read it: "providers[0].base_url".
std::string keyOf(const SettingPath& path);

/// Null when nothing is there.
const json::value& valueAt(const json::value& document, const SettingPath& path);

/// Creates the sections on the way. Null removes the key, and the sections that this leaves empty.
void setValue(json::value& document, const SettingPath& path, json::value value);

/// A string, number or flag as it is written. Empty for anything else.
std::string scalarText(const json::value& value);

/// Unlike ==, it minds the order of keys, on which aliases depend.
bool identical(const json::value& left, const json::value& right);

/// Both sides' changes to a document. The error is the path of a value that both changed, differently.
std::expected<json::value, SettingPath> mergeDocuments(const json::value& base, const json::value& ours,
                                                       const json::value& theirs);

inline std::unexpected<Error> configurationError(std::string message, std::string key = {}) {
    return std::unexpected(
        Error{.kind = ErrorKind::Configuration, .status = 500, .message = std::move(message), .field = std::move(key)});
}

} // namespace fusion
