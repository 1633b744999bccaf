#pragma once

#include "core/chat/error.h"
#include "core/clients/settings_format.h"

#include <QString>

#include <map>

namespace fusion {

/// A file's bytes, or nothing if it does not exist.
using FileContent = std::optional<std::string>;

/// What Connect changed in one file. What it wrote is kept as digests, which give no key away.
struct UndoRecord {
    struct Key {
        SettingPath path;
        std::string digest; ///< Of the value as JSON.

        static Key of(SettingPath path, const json::value& value);
        bool operator==(const Key&) const = default;
    };

    QString file;
    FileContent original;
    int permissions = 0;
    int createdFolders = 0; ///< How many of the folders above the file.
    std::string writtenDigest;
    std::vector<Key> keys;
    QString project;          ///< Empty for the user's own settings.
    bool autoApprove = false; ///< The user let the gateway's models approve commands.
};

/// Nothing if there is no record. One that is damaged or of a newer format is an error.
Result<std::optional<UndoRecord>> loadUndoRecord(const QString& path);
Result<void> saveUndoRecord(const QString& path, const UndoRecord& record);
/// Those that can be read and whose names start so, by their paths.
std::map<QString, UndoRecord> undoRecordsIn(const QString& folder, const QString& prefix = {});
/// Removes a record that has been undone. Others for the same file forget its keys, so that they bring none back.
void retireUndoRecord(const QString& path, const UndoRecord& record, const SettingsFormat& format);

/// The content with each key that still holds our value as it was before. The content must parse.
FileContent undone(const FileContent& content, const UndoRecord& record, const SettingsFormat& format);
/// The same, but for the paths of the keys to keep.
FileContent undoneExcept(const std::vector<UndoRecord::Key>& kept, const FileContent& content, UndoRecord record,
                         const SettingsFormat& format);

int missingFoldersAbove(const QString& file);
/// With no content, it removes the file and the folders that were made for it.
Result<void> restoreFile(const UndoRecord& record, const FileContent& content, int permissions);

} // namespace fusion
