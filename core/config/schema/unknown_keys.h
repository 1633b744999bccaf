#pragma once

#include "core/config/schema/setting_description.h"

namespace fusion {

/// Something to say about one place in a document.
struct Remark {
    SettingPath path;
    std::string sentence;
};

/// The top-level keys that have no row in the table of settings.
inline std::vector<std::string> keysOutsideTheTable() {
    return {"format", "providers", "models", "mcp_servers", "panels", "server.keys"};
}

/// The keys below `section` that neither the table nor `others` names, each with the nearest known one.
/// It is an error when something else stands where a section belongs.
std::expected<std::vector<Remark>, Remark> unknownKeys(const json::value& document, const SettingPath& section,
                                                       const SettingDescriptions& table,
                                                       const std::vector<std::string>& others = {});

} // namespace fusion
