#include "core/config/file/saving.h"

#include "core/config/file/yaml_writer.h"
#include "core/config/loading.h"
#include "core/storage/private_files.h"
#include "core/text/text.h"
#include "core/time/calendar.h"

#include <QFileInfo>

namespace fusion {
namespace {

Result<QString> backUp(const QString& path, WallTime now) {
    const QString stem = path + toDateTime(now).toString(".yyyyMMdd-HHmmss");
    QString backup = stem + ".bak";
    for (int number = 2; QFileInfo::exists(backup); ++number)
        backup = stem + QString("-%1.bak").arg(number);
    return readFile(path)
        .and_then([&](const std::string& bytes) { return writePrivateFile(backup, bytes); })
        .transform([&] { return backup; });
}

} // namespace

std::unexpected<Error> saveConflict(std::string message, std::string key) {
    std::unexpected<Error> failure = configurationError(std::move(message), std::move(key));
    failure.error().status = conflictStatus;
    return failure;
}

Result<ConfigFile> loadConfigFile(const QString& path) {
    if (!QFileInfo::exists(path))
        return ConfigFile{.name = path};
    return readFile(path).and_then([&](const std::string& bytes) { return readConfigFile(bytes, path); });
}

Result<PlannedSave> planSave(const QString& path, const SettingsDraft& draft, OtherChanges others) {
    const bool exists = QFileInfo::exists(path);
    const Result<ConfigFile> onDisk = loadConfigFile(path);
    if (const Result<void> readable = onDisk ? checkFormat(*onDisk) : Result<void>(); !readable)
        return std::unexpected(readable.error());

    json::value document = draft.document;
    if (exists && others == OtherChanges::Keep) {
        if (!onDisk)
            return saveConflict(onDisk.error().message);
        auto merged = mergeDocuments(draft.base, draft.document, onDisk->document);
        if (!merged) {
            const std::string key = keyOf(merged.error());
            return saveConflict(
                onDisk->located(merged.error(),
                                Text::tr("%1 was also changed in the file, so nothing was saved.").arg(key)),
                key);
        }
        document = std::move(*merged);
    }
    const ConfigFile old = onDisk.value_or(ConfigFile());
    const bool overwrites = exists && others == OtherChanges::Overwrite;
    return readConfigFile(rewrittenText(old, document), path).transform([&](ConfigFile file) {
        const bool needsBackup = overwrites || losesComments(old.text, file.text);
        return PlannedSave{std::move(file), needsBackup};
    });
}

Result<QString> carryOut(const PlannedSave& save, WallTime now) {
    const QString& path = save.file.name;
    return makePrivateFolder(QFileInfo(path).absolutePath())
        .and_then([&] { return save.needsBackup && QFileInfo::exists(path) ? backUp(path, now) : QString(); })
        .and_then([&](const QString& backup) {
            return writePrivateFile(path, save.file.text).transform([&] { return backup; });
        });
}

} // namespace fusion
