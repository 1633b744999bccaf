#include "core/storage/private_files.h"

#include "core/platform/private_folder.h"
#include "core/text/text.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>

#include <filesystem>

namespace fusion {
namespace {

constexpr QFile::Permissions ownerOnly = QFile::ReadOwner | QFile::WriteOwner;

bool fill(QFile& file, std::string_view content) {
    if (file.write(content.data(), std::ssize(content)) != std::ssize(content))
        return false;
    file.close();
    return true;
}

} // namespace

Result<void> makePrivateFolder(const QString& path) {
    const QFileInfo folder(QDir::cleanPath(path));
    if (folder.isDir())
        return {};
    if (QDir().mkpath(folder.absolutePath()) && createPrivateFolder(folder.absoluteFilePath()))
        return {};
    const QString cause = qt_error_string();
    // Another process may have made it at the same moment.
    if (QFileInfo(folder.filePath()).isDir())
        return {};
    return std::unexpected(storageError(Text::tr("Cannot create the folder %1: %2").arg(path, cause)));
}

Result<void> writePrivateFile(const QString& path, std::string_view content) {
    QSaveFile file(path);
    if (file.open(QIODevice::WriteOnly) && file.setPermissions(ownerOnly) &&
        file.write(content.data(), std::ssize(content)) == std::ssize(content) && file.commit())
        return {};
    return std::unexpected(storageError(Text::tr("Cannot write %1: %2").arg(path, file.errorString())));
}

Result<void> writeRecordFile(const QString& path, std::string_view content) {
    QFile file(path + ".part");
    if (!file.open(QIODevice::WriteOnly | QIODevice::Unbuffered, ownerOnly) || !fill(file, content)) {
        const QString cause = file.errorString();
        file.remove();
        return std::unexpected(storageError(Text::tr("Cannot write %1: %2").arg(path, cause)));
    }
    std::error_code failure;
    std::filesystem::rename(file.filesystemFileName(), QFileInfo(path).filesystemFilePath(), failure);
    if (failure)
        return std::unexpected(storageError(Text::tr("Cannot write %1: %2").arg(path, failure.message())));
    return {};
}

Result<void> addRecordFile(const QString& path, std::string_view content) {
    if (QFile file(path); file.open(QIODevice::NewOnly | QIODevice::Unbuffered, ownerOnly)) {
        if (fill(file, content))
            return {};
        file.remove();
    }
    return writeRecordFile(path, content);
}

Result<std::string> readFile(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return std::unexpected(storageError(Text::tr("Cannot read %1: %2").arg(path, file.errorString())));
    return file.readAll().toStdString();
}

} // namespace fusion
