#pragma once

#include "core/config/history/versions.h"
#include "core/time/clock.h"

#include <QFuture>

namespace fusion {

class Storage;

enum class VersionOrigin { File, Window, Rollback };
constexpr auto enumNames(VersionOrigin) {
    return std::to_array<std::string_view>({"file", "window", "rollback"});
}

struct VersionRecord {
    std::int64_t version = 0;
    WallTime createdAt;
    VersionOrigin origin = VersionOrigin::File;
    std::vector<SettingChange> changes; ///< From the version before it; for the first, from the defaults.
};

/// The published versions of the settings, in the database. SettingsStore owns it.
class SettingsHistory {
public:
    /// Waits for the newest version to be read, so it is for start-up.
    SettingsHistory(Storage& storage, Clock& clock);

    /// The document's version: a new one, unless it changes nothing.
    std::int64_t record(const json::value& document, VersionOrigin origin);

    /// Newest first.
    QFuture<std::vector<VersionRecord>> newest(std::size_t count) const;
    /// Without secrets.
    QFuture<Result<json::value>> document(std::int64_t version) const;

private:
    Storage& storage_;
    Clock& clock_;
    std::int64_t version_ = 0;
    Result<json::value> latest_;
};

} // namespace fusion
