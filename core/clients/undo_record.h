#pragma once

#include "core/chat/error.h"
#include "core/clients/settings_format.h"

#include <QString>

namespace fusion {

/// A file's bytes, or nothing if it does not exist.
using FileContent = std::optional<std::string>;

/// What Connect changed in one file. What it wrote is kept as digests, so the record never holds the gateway's key.
struct UndoRecord {
    struct Key {
        SettingPath path;
        std::string digest; ///< Of the value as JSON.
    };

    QString file;
    FileContent original;
    int permissions = 0;
    int createdFolders = 0; ///< How many of the folders above the file.
    std::string writtenDigest;
    std::vector<Key> keys;
};

/// Nothing if there is no record. One that is damaged or of a newer format is an error.
Result<std::optional<UndoRecord>> loadUndoRecord(const QString& path);
Result<void> saveUndoRecord(const QString& path, const UndoRecord& record);

/// The content with each key that still holds our value as it was before. The content must parse.
FileContent undone(const FileContent& content, const UndoRecord& record, const SettingsFormat& format);

} // namespace fusion
