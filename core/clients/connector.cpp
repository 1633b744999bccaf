#include "core/clients/connector.h"

#include "core/platform/locations.h"
#include "core/platform/process.h"
#include "core/storage/private_files.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QDir>

#include <algorithm>

namespace fusion {
namespace {

/// A key on the path that holds a value where we need a table, or a table where we need a value.
std::optional<SettingPath> obstacleOn(const WantedKey& key, const json::value& settings) {
    SettingPath path = key.path;
    if (const json::value* value = entryAt(settings, path);
        value && value->is_structured() && value->kind() != key.value.kind())
        return path;
    for (path.pop_back(); !path.empty(); path.pop_back()) {
        if (const json::value* table = entryAt(settings, path); table && !table->is_object())
            return path;
    }
    return std::nullopt;
}

/// How a record's name starts. The rest stands for the folder, since people keep several profiles of one client.
QString recordPrefix(const ClientSetup& setup, Scope scope) {
    const bool plain = setup.way() == Way::Model && scope == Scope::User;
    return toQString(plain ? std::format("{}-", nameOf(setup.client()))
                           : std::format("{}-{}-{}-", nameOf(setup.client()), nameOf(setup.way()), nameOf(scope)));
}

} // namespace

Connector::Connector(ClientSetup setup, const QProcessEnvironment& environment, const QString& dataFolder,
                     const QString& project)
    : setup_(std::move(setup)), environment_(environment), dataFolder_(dataFolder), project_(project) {
    const QString folder = project.isEmpty() ? setup_.folder(environment_) : project;
    recordFile_ = dataFolder + "/connect/" + recordPrefix(setup_, scope()) +
                  toQString(sha256Of(folder.toStdString()).substr(0, 12)) + ".json";
}

std::vector<Connector> Connector::allOnRecord(const ClientSetup& setup, const QProcessEnvironment& environment,
                                              const QString& dataFolder) {
    std::vector<Connector> all;
    if (Connector user(setup, environment, dataFolder); user.isOnRecord())
        all.push_back(std::move(user));
    for (const auto& [path, record] : undoRecordsIn(dataFolder + "/connect", recordPrefix(setup, Scope::Project))) {
        if (QFileInfo::exists(record.project))
            all.emplace_back(setup, environment, dataFolder, record.project);
    }
    return all;
}

bool Connector::isOnRecord() const {
    return QFile::exists(recordFile_);
}

Approver Connector::approver() const {
    const std::optional<UndoRecord> record = loadUndoRecord(recordFile_).value_or(std::nullopt);
    return record && record->autoApprove ? Approver::GatewayModel : Approver::Person;
}

std::optional<std::string> Connector::address() const {
    const Found found = find().value_or(Found());
    const SettingPath path = setup_.rules().addressKey();
    const json::value* value = entryAt(found.settings, path);
    if (!found.record || !value || !std::ranges::contains(found.record->keys, UndoRecord::Key::of(path, *value)))
        return std::nullopt;
    return scalarText(*value);
}

Result<ConnectReport> Connector::connect(const Connection& connection, ConnectMode mode, Approver approver) const {
    const auto found = find();
    if (!found)
        return std::unexpected(found.error());
    const SettingsFormat& format = setup_.format();

    // Recording the file as it would be without us keeps the first originals, and the user's edits since.
    UndoRecord record{.file = found->file,
                      .original = found->record ? undone(found->content, *found->record, format) : found->content,
                      .project = project_,
                      .autoApprove = approver == Approver::GatewayModel};
    KeyContext context{connection, scope(), approver, format.read(record.original.value_or("")).value_or(nullptr)};
    const json::value below = setup_.settingsBelow(scope(), environment_, project_);
    context.effective = laidOver(below, context.own);
    const std::vector<WantedKey> keys = setup_.rules().wanted(context);
    if (const Result<void> room = checkRoom(*found, context, keys); !room)
        return std::unexpected(room.error());

    for (const WantedKey& key : keys)
        record.keys.push_back(UndoRecord::Key::of(key.path, key.value));
    std::string text =
        (found->record ? undoneExcept(record.keys, found->content, *found->record, format) : found->content)
            .value_or("");
    bool addsGuard = false;
    for (const WantedKey& key : keys) {
        if (const json::value* value = entryAt(found->settings, key.path); !value || *value != key.value) {
            text = format.set(std::move(text), key.path, writeJson(key.value));
            addsGuard = addsGuard || key.guard;
        }
    }

    ConnectReport report = describe(*found, text, keys);
    report.addsGuard = addsGuard;
    report.warnings = warningsAbout(setup_, laidOver(below, found->settings), environment_, connection.url);
    if (!setup_.canRead(text))
        report.warnings.push_back(
            Text::tr("%1 ignores this whole file until you take out its comments and trailing commas.")
                .arg(setup_.title()));
    if (scope() == Scope::Project && setup_.fact("asks_for_trust") == true)
        report.notes.push_back(
            Text::tr("%1 uses this file once you have said that you trust the project.").arg(setup_.title()));
    const QString keyFile = clientKeyFile(connection.paths.dataFolder);
    const std::string key = filledIn("{key}", connection);
    const bool staleKey = std::ranges::any_of(keys, &WantedKey::needsKeyFile) && readFile(keyFile) != key;
    if (staleKey)
        report.changes.push_back({keyFile.toStdString(), std::nullopt, maskedSecret(key)});

    const bool newChoice = found->record && found->record->autoApprove != record.autoApprove;
    if (mode == ConnectMode::Preview || (report.changes.empty() && !newChoice))
        return report;
    return write(*found, text, std::move(record))
        .and_then([&] { return staleKey ? writePrivateFile(keyFile, key) : Result<void>(); })
        .transform([&] { return report; });
}

Result<ConnectReport> Connector::undo(ConnectMode mode) const {
    const auto found = find();
    if (!found)
        return std::unexpected(found.error());
    if (!found->record)
        return ConnectReport{.file = found->file};

    const UndoRecord& record = *found->record;
    const FileContent content = undone(found->content, record, setup_.format());
    ConnectReport report = describe(*found, content, {});
    for (const UndoRecord::Key& key : record.keys) {
        if (const json::value* value = entryAt(found->settings, key.path);
            value && UndoRecord::Key::of(key.path, *value) != key)
            report.warnings.push_back(
                Text::tr("%1 was edited after connecting, so it keeps its value.").arg(joined(key.path, ".")));
    }
    if (mode == ConnectMode::Preview)
        return report;
    // Another way may have put the client key into the file since, so only that way makes it readable again.
    const int permissions = holdsKey() ? record.permissions : int(QFile::permissions(record.file).toInt());
    return restoreFile(record, content, permissions).transform([&] {
        retireUndoRecord(recordFile_, record, setup_.format());
        return report;
    });
}

Result<QString> Connector::fileToEdit() const {
    if (!setup_.exists())
        return std::unexpected(
            invalidRequest(Text::tr("%1 cannot show a command as its status line.").arg(setup_.title())));
    if (setup_.folder(environment_).isEmpty())
        return std::unexpected(
            storageError(Text::tr("HOME is not set, so the settings of %1 cannot be found.").arg(setup_.title())));
    if (scope() == Scope::User)
        return setup_.file(environment_);
    QString file = setup_.projectFile(project_);
    if (file.isEmpty()) {
        return std::unexpected(invalidRequest(
            Text::tr("%1 lets no project choose its provider. To use the gateway as its model in one project, start it "
                     "there with fusion-gateway run %2. A project can have the tool.")
                .arg(setup_.title(), nameOf(setup_.client()))));
    }
    if (const QFileInfo general(setup_.file(environment_));
        general.filePath() == file || (general.exists() && general == QFileInfo(file))) {
        return std::unexpected(invalidRequest(
            Text::tr("%1 holds the settings for all of your projects. Choose a project's own folder.").arg(file)));
    }
    return file;
}

Result<Connector::Found> Connector::find() const {
    const Result<QString> file = fileToEdit();
    if (!file)
        return std::unexpected(file.error());
    auto record = loadUndoRecord(recordFile_);
    if (!record)
        return std::unexpected(record.error());
    Found found{.file = *record ? (*record)->file : *file, .record = *record};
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

Result<void> Connector::checkRoom(const Found& found, const KeyContext& context,
                                  const std::vector<WantedKey>& keys) const {
    const std::string entry = scalarText(setup_.fact("entry"));
    const json::value* theirs = entry.empty() ? nullptr : entryAt(context.effective, pathOf(entry));
    const QString written = theirs ? toQString(writeJson(*theirs)) : QString();
    if (theirs && !written.contains("fusion-gateway") && !written.contains(programPath())) {
        return std::unexpected(storageError(
            Text::tr("%1 was left as it is, because %2 already has a %3 of its own. Rename or remove that first.")
                .arg(found.file, setup_.title(), entry)));
    }
    for (const WantedKey& key : keys) {
        if (const auto obstacle = obstacleOn(key, found.settings))
            return std::unexpected(
                storageError(Text::tr("%1 was left as it is, because %2 in it is not of the kind that %3 expects.")
                                 .arg(found.file, joined(*obstacle, "."), setup_.title())));
    }
    return {};
}

ConnectReport Connector::describe(const Found& found, const FileContent& content, std::vector<WantedKey> keys) const {
    const json::value settings = setup_.format().read(content.value_or("")).value_or(nullptr);
    for (const UndoRecord::Key& key : found.record ? found.record->keys : std::vector<UndoRecord::Key>()) {
        if (!std::ranges::contains(keys, key.path, &WantedKey::path))
            keys.push_back({key.path});
    }
    ConnectReport report{.file = found.file,
                         .changes = changesBetween(found.settings, settings, keys, setup_.rules()),
                         .undoable = found.record.has_value()};
    if (auto note = threadsNote(setup_, found.settings, settings))
        report.notes.push_back(std::move(*note));
    return report;
}

Result<void> Connector::write(const Found& found, const std::string& text, UndoRecord record) const {
    if (!setup_.format().read(text))
        return std::unexpected(storageError(
            Text::tr("%1 is laid out in a way that cannot be edited safely. It was left as it is.").arg(found.file)));
    const QFile::Permissions permissions = QFile::permissions(found.file);
    record.writtenDigest = sha256Of(text);
    record.permissions = found.record ? found.record->permissions : int(permissions.toInt());
    record.createdFolders = found.record ? found.record->createdFolders : missingFoldersAbove(found.file);
    // The record goes first, so that no change is ever without one.
    const Result<void> written = saveUndoRecord(recordFile_, record)
                                     .and_then([&] { return makePrivateFolder(QFileInfo(found.file).path()); })
                                     .and_then([&] { return writePrivateFile(found.file, text); });
    if (written && found.content && !holdsKey())
        QFile::setPermissions(found.file, permissions);
    else if (!written && found.record)
        std::ignore = saveUndoRecord(recordFile_, *found.record);
    else if (!written)
        QFile::remove(recordFile_);
    return written;
}

} // namespace fusion
