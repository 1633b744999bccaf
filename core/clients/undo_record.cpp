#include "core/clients/undo_record.h"

#include "core/storage/private_files.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QDir>
#include <QFileInfo>

#include <algorithm>
#include <ranges>

namespace fusion {
namespace {

constexpr std::int64_t undoFormat = 1;

UndoRecord undoRecordFrom(const json::value& data) {
    UndoRecord record{.file = toQString(data.at("file").as_string()),
                      .original = json::value_to<FileContent>(data.at("original")),
                      .permissions = data.at("permissions").to_number<int>(),
                      .createdFolders = data.at("created_folders").to_number<int>(),
                      .writtenDigest = std::string(data.at("written_sha256").as_string()),
                      .project = toQString(stringAt(data, "project")),
                      .autoApprove = boolAt(data, "auto_approve") == true};
    for (const json::value& key : data.at("keys").as_array())
        record.keys.push_back({json::value_to<SettingPath>(key.at("path")), std::string(key.at("sha256").as_string())});
    return record;
}

/// Takes out a key, and then the tables above it that were made for it and are now empty.
std::string withoutAddedKey(std::string text, SettingPath path, const json::value& original,
                            const SettingsFormat& format) {
    text = format.remove(std::move(text), path);
    for (path.pop_back(); !entryAt(original, path); path.pop_back()) {
        const json::value settings = format.read(text).value();
        if (const json::value* table = entryAt(settings, path); table && table->as_object().empty())
            text = format.remove(std::move(text), path);
    }
    return text;
}

} // namespace

UndoRecord::Key UndoRecord::Key::of(SettingPath path, const json::value& value) {
    return {std::move(path), sha256Of(writeJson(value))};
}

Result<std::optional<UndoRecord>> loadUndoRecord(const QString& path) {
    if (!QFile::exists(path))
        return std::nullopt;
    const auto bytes = readFile(path);
    if (!bytes)
        return std::unexpected(bytes.error());
    const json::value data = parseJson(*bytes).value_or(nullptr);
    if (integerAt(data, "format") > undoFormat) {
        return std::unexpected(
            storageError(Text::tr("%1 was written by a newer Fusion Gateway. Use that version.").arg(path)));
    }
    try {
        return undoRecordFrom(data);
    } catch (const boost::system::system_error&) {
        return std::unexpected(
            storageError(Text::tr("The undo record %1 is damaged. Move it away to connect again.").arg(path)));
    }
}

Result<void> saveUndoRecord(const QString& path, const UndoRecord& record) {
    json::array keys;
    for (const UndoRecord::Key& key : record.keys)
        keys.push_back(json::object{{"path", json::value_from(key.path)}, {"sha256", key.digest}});
    const json::object data{{"format", undoFormat},
                            {"file", record.file.toStdString()},
                            {"original", json::value_from(record.original)},
                            {"permissions", record.permissions},
                            {"created_folders", record.createdFolders},
                            {"written_sha256", record.writtenDigest},
                            {"keys", keys},
                            {"project", record.project.toStdString()},
                            {"auto_approve", record.autoApprove}};
    return makePrivateFolder(QFileInfo(path).path()).and_then([&] {
        return writePrivateFile(path, writeIndentedJson(data));
    });
}

std::map<QString, UndoRecord> undoRecordsIn(const QString& folder, const QString& prefix) {
    std::map<QString, UndoRecord> records;
    for (const QFileInfo& file : QDir(folder).entryInfoList({prefix + "*.json"}, QDir::Files)) {
        if (auto record = loadUndoRecord(file.filePath()).value_or(std::nullopt))
            records[file.filePath()] = std::move(*record);
    }
    return records;
}

void retireUndoRecord(const QString& path, const UndoRecord& record, const SettingsFormat& format) {
    QFile::remove(path);
    for (auto& [otherPath, other] : undoRecordsIn(QFileInfo(path).path())) {
        if (other.file != record.file || !format.read(other.original.value_or("")))
            continue;
        if (FileContent original = undone(other.original, record, format); original != other.original) {
            other.original = std::move(original);
            other.writtenDigest.clear();
            other.createdFolders = std::max(other.createdFolders, record.createdFolders);
            std::ignore = saveUndoRecord(otherPath, other);
        }
    }
}

FileContent undone(const FileContent& content, const UndoRecord& record, const SettingsFormat& format) {
    if (!content)
        return content;
    if (sha256Of(*content) == record.writtenDigest)
        return record.original;

    const std::string originalText = record.original.value_or("");
    const json::value original = format.read(originalText).value_or(json::object());
    const json::value current = format.read(*content).value();
    std::string text = *content;
    for (const auto& [path, digest] : record.keys | std::views::reverse) {
        const json::value* value = entryAt(current, path);
        if (!value || sha256Of(writeJson(*value)) != digest)
            continue;
        text = entryAt(original, path) ? format.set(std::move(text), path, format.spelling(originalText, path))
                                       : withoutAddedKey(std::move(text), path, original, format);
    }
    if (!record.original && (trimmed(text).empty() || trimmed(text) == "{}"))
        return std::nullopt;
    return text;
}

FileContent undoneExcept(const std::vector<UndoRecord::Key>& kept, const FileContent& content, UndoRecord record,
                         const SettingsFormat& format) {
    std::erase_if(record.keys, [&](const UndoRecord::Key& key) {
        return std::ranges::contains(kept, key.path, &UndoRecord::Key::path);
    });
    record.writtenDigest.clear();
    return undone(content, record, format);
}

int missingFoldersAbove(const QString& file) {
    int count = 0;
    for (QFileInfo folder(QFileInfo(file).path()); !folder.exists(); folder.setFile(folder.path()))
        ++count;
    return count;
}

Result<void> restoreFile(const UndoRecord& record, const FileContent& content, int permissions) {
    if (content) {
        return writePrivateFile(record.file, *content).transform([&] {
            if (permissions != 0)
                QFile::setPermissions(record.file, QFile::Permissions::fromInt(permissions));
        });
    }
    if (QFile file(QFileInfo(record.file).canonicalFilePath()); file.exists() && !file.remove())
        return std::unexpected(storageError(Text::tr("Cannot remove %1: %2").arg(record.file, file.errorString())));
    QString folder = record.file;
    for (int level = 0; level < record.createdFolders; ++level) {
        folder = QFileInfo(folder).path();
        QDir().rmdir(folder); // It stays if the client has put anything in it.
    }
    return {};
}

} // namespace fusion
