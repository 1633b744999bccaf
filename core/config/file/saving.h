#pragma once

#include "core/config/file/yaml_reader.h"
#include "core/time/clock.h"

namespace fusion {

/// Edits that are not published yet, and the document that they started from.
struct SettingsDraft {
    json::value base;
    json::value document;
};

/// What becomes of changes that the file got after a draft was started.
enum class OtherChanges {
    Keep,     ///< They are merged. One to a key that the draft also changes, or a broken file, is an error.
    Overwrite ///< They go to a backup.
};

/// The status of an error that only OtherChanges::Overwrite can get past.
constexpr int conflictStatus = 409;
std::unexpected<Error> saveConflict(std::string message, std::string key = {});

/// A file that does not exist reads as empty.
Result<ConfigFile> loadConfigFile(const QString& path);

/// A save that is worked out and not yet done.
struct PlannedSave {
    ConfigFile file;
    bool needsBackup = false;
};

Result<PlannedSave> planSave(const QString& path, const SettingsDraft& draft, OtherChanges others);

/// Replaces the file in one step. It gives the backup's path, if one was made.
Result<QString> carryOut(const PlannedSave& save, WallTime now);

} // namespace fusion
