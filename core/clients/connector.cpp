#include "core/clients/connector.h"

#include "core/storage/private_files.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QDir>
#include <QRegularExpression>

namespace fusion {
namespace {

/// A key on the path that holds a value where we need a table, or a table where we need a value.
std::optional<SettingPath> obstacleOn(SettingPath path, const json::value& settings) {
    if (const json::value* value = entryAt(settings, path); value && value->is_structured())
        return path;
    for (path.pop_back(); !path.empty(); path.pop_back()) {
        if (const json::value* table = entryAt(settings, path); table && !table->is_object())
            return path;
    }
    return std::nullopt;
}

std::optional<std::string> shownValue(const json::value* value, bool secret) {
    if (!value)
        return std::nullopt;
    if (secret)
        return '"' + maskedSecret(value->is_string() ? std::string_view(value->get_string()) : "") + '"';
    static const QRegularExpression passwordInUrl("(?<=://)[^/]*(?=@)");
    return toQString(writeJson(*value)).replace(passwordInUrl, toQString(maskedSecret(""))).toStdString();
}

int missingFoldersAbove(const QString& file) {
    int count = 0;
    for (QFileInfo folder(QFileInfo(file).path()); !folder.exists(); folder.setFile(folder.path()))
        ++count;
    return count;
}

Result<void> restoreFile(const UndoRecord& record, const FileContent& content) {
    if (content) {
        return writePrivateFile(record.file, *content).transform([&] {
            if (record.original)
                QFile::setPermissions(record.file, QFile::Permissions::fromInt(record.permissions));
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

} // namespace

Connector::Connector(CodingClient client, const QProcessEnvironment& environment, const QString& dataFolder)
    : setup_(client), environment_(environment) {
    // People keep several profiles of one client, each in its own folder.
    const std::string profile = sha256Of(setup_.folder(environment_).toStdString()).substr(0, 12);
    recordFile_ = dataFolder + toQString(std::format("/connect/{}-{}.json", nameOf(client), profile));
}

Result<ConnectReport> Connector::connect(const Connection& connection, ConnectMode mode) const {
    const auto found = find();
    if (!found)
        return std::unexpected(found.error());
    const SettingsFormat& format = setup_.format();

    // Recording the file as it would be without us keeps the first originals, and the user's edits since.
    UndoRecord record{.file = found->file,
                      .original = found->record ? undone(found->content, *found->record, format) : found->content};
    const json::value original = format.read(record.original.value_or("")).value_or(nullptr);
    std::string text = found->content.value_or("");
    for (const WantedKey& key : setup_.keys(connection)) {
        if (const auto obstacle = obstacleOn(key.path, found->settings))
            return std::unexpected(
                storageError(Text::tr("%1 was left as it is, because %2 in it is not of the kind that %3 expects.")
                                 .arg(found->file, joined(*obstacle, "."), setup_.title())));
        if (key.onlyIfMissing && entryAt(original, key.path))
            continue;
        if (const json::value* value = entryAt(found->settings, key.path); !value || *value != key.value)
            text = format.set(std::move(text), key.path, writeJson(key.value));
        record.keys.push_back({key.path, sha256Of(writeJson(key.value))});
    }

    ConnectReport report{found->file, changesTo(*found, text), warningsFor(*found, connection),
                         found->record.has_value()};
    if (!setup_.canRead(text))
        report.warnings.push_back(
            Text::tr("%1 ignores this whole file until you take out its comments and trailing commas.")
                .arg(setup_.title()));
    if (mode == ConnectMode::Preview || report.changes.empty())
        return report;
    return write(*found, text, std::move(record)).transform([&] { return report; });
}

Result<ConnectReport> Connector::undo(ConnectMode mode) const {
    const auto found = find();
    if (!found)
        return std::unexpected(found.error());
    if (!found->record)
        return ConnectReport{.file = found->file};

    const FileContent content = undone(found->content, *found->record, setup_.format());
    ConnectReport report{.file = found->file, .changes = changesTo(*found, content), .undoable = true};
    for (const auto& [path, digest] : found->record->keys) {
        if (const json::value* value = entryAt(found->settings, path); value && sha256Of(writeJson(*value)) != digest)
            report.warnings.push_back(
                Text::tr("%1 was edited after connecting, so it keeps its value.").arg(joined(path, ".")));
    }
    if (mode == ConnectMode::Preview)
        return report;
    return restoreFile(*found->record, content).transform([&] {
        QFile::remove(recordFile_);
        return report;
    });
}

Result<Connector::Found> Connector::find() const {
    if (setup_.folder(environment_).isEmpty())
        return std::unexpected(
            storageError(Text::tr("HOME is not set, so the settings of %1 cannot be found.").arg(setup_.title())));
    auto record = loadUndoRecord(recordFile_);
    if (!record)
        return std::unexpected(record.error());
    Found found{.file = *record ? (*record)->file : setup_.file(environment_), .record = *record};
    if (QFile::exists(found.file)) {
        auto content = readFile(found.file);
        if (!content)
            return std::unexpected(content.error());
        found.content = std::move(*content);
    }
    auto settings = setup_.format().read(found.content.value_or(""));
    if (!settings)
        return std::unexpected(
            storageError(Text::tr("%1 does not parse (%2). It was left as it is; mend it and try again.")
                             .arg(found.file, settings.error())));
    found.settings = std::move(*settings);
    return found;
}

std::vector<KeyChange> Connector::changesTo(const Found& found, const FileContent& content) const {
    const json::value settings = setup_.format().read(content.value_or("")).value_or(nullptr);
    std::vector<KeyChange> changes;
    for (const WantedKey& key : setup_.keys({})) {
        const json::value* before = entryAt(found.settings, key.path);
        const json::value* after = entryAt(settings, key.path);
        if (before && after ? *before != *after : before != after)
            changes.push_back({joined(key.path, "."), shownValue(before, key.secret), shownValue(after, key.secret)});
    }
    return changes;
}

std::vector<std::string> Connector::warningsFor(const Found& found, const Connection& connection) const {
    std::vector<std::string> warnings;
    for (const SettingPath& rival : setup_.rivalsIn(found.settings))
        warnings.push_back(Text::tr("%1 is also set in this file, and can keep %2 from using the gateway.")
                               .arg(joined(rival, "."), setup_.title()));
    // Claude Code lays the variables in its settings over its environment.
    QProcessEnvironment environment = environment_;
    if (const json::object* variables = member(found.settings, "env").if_object()) {
        for (const auto& variable : *variables)
            environment.insert(toQString(variable.key()), toQString(stringAt(*variables, variable.key())));
    }
    if (auto warning = proxyWarning(environment, connection.url))
        warnings.push_back(std::move(*warning));
    return warnings;
}

Result<void> Connector::write(const Found& found, const std::string& text, UndoRecord record) const {
    if (!setup_.format().read(text))
        return std::unexpected(storageError(
            Text::tr("%1 is laid out in a way that cannot be edited safely. It was left as it is.").arg(found.file)));
    record.writtenDigest = sha256Of(text);
    record.permissions = found.record ? found.record->permissions : int(QFile::permissions(found.file).toInt());
    record.createdFolders = found.record ? found.record->createdFolders : missingFoldersAbove(found.file);
    // The record goes first, so that no change is ever without one.
    const Result<void> written = saveUndoRecord(recordFile_, record)
                                     .and_then([&] { return makePrivateFolder(QFileInfo(found.file).path()); })
                                     .and_then([&] { return writePrivateFile(found.file, text); });
    if (!written && found.record)
        std::ignore = saveUndoRecord(recordFile_, *found.record);
    else if (!written)
        QFile::remove(recordFile_);
    return written;
}

} // namespace fusion
