#include "core/agents/store/files.h"

#include "core/storage/private_files.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QDir>

#include <filesystem>

namespace fusion {
namespace {

QString storedPath(const QString& folder, const std::string& name) {
    return folder + '/' + toQString(name);
}

QString stagingFolder(const QString& folder) {
    return folder + "/.incoming";
}

} // namespace

Result<StagedFile> stageFile(const QString& folder, const std::string& sha256, const QByteArray& bytes) {
    const auto discard = [](const QString* path) {
        QFile::remove(*path);
        delete path;
    };
    StagedFile file{sha256, {new QString(storedPath(stagingFolder(folder), randomHex(24))), discard}};
    return makePrivateFolder(folder)
        .and_then([&] { return makePrivateFolder(stagingFolder(folder)); })
        .and_then([&] { return writePrivateFile(*file.path, QByteArrayView(bytes)); })
        .transform([&] { return file; });
}

Result<void> keepFiles(const Transaction& store, const StagedFiles& files) {
    for (const StagedFile& file : files) {
        const QFileInfo target(storedPath(store.filesFolder, file.sha256));
        std::error_code failure;
        std::filesystem::rename(QFileInfo(*file.path).filesystemFilePath(), target.filesystemFilePath(), failure);
        if (failure)
            return std::unexpected(
                storageError(Text::tr("Cannot write %1: %2").arg(target.filePath(), failure.message())));
    }
    return {};
}

void dropStagedFiles(const Transaction& store) {
    QDir(stagingFolder(store.filesFolder)).removeRecursively();
}

Result<QByteArray> readStoredFile(const QString& folder, const std::string& sha256) {
    return readFile(storedPath(folder, sha256)).and_then([&](const std::string& bytes) -> Result<QByteArray> {
        if (sha256Of(bytes) == sha256)
            return QByteArray::fromStdString(bytes);
        return std::unexpected(storageError(
            Text::tr("%1 has changed since it was stored. Restore it from a backup.").arg(storedPath(folder, sha256))));
    });
}

void releaseStoredFile(const Transaction& store, const std::string& sha256) {
    store.database.execute("INSERT OR IGNORE INTO released_files VALUES (?)", sha256);
}

bool sweepStoredFiles(const Transaction& store) {
    std::vector<std::string> released;
    store.database.forEach("SELECT sha256 FROM released_files LIMIT 8",
                           [&](const Row& row) { released.push_back(row.text(0)); });
    for (const std::string& sha256 : released) {
        if (store.database.integer(
                "SELECT NOT EXISTS (SELECT 1 FROM agent_documents WHERE sha256 = ? UNION ALL SELECT 1 FROM "
                "fusion_run_inputs WHERE sha256 = ? UNION ALL SELECT 1 FROM fusion_run_outputs WHERE sha256 = ?)",
                sha256, sha256, sha256))
            QFile::remove(storedPath(store.filesFolder, sha256));
        store.database.execute("DELETE FROM released_files WHERE sha256 = ?", sha256);
    }
    return !released.empty();
}

} // namespace fusion
