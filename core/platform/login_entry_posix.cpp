#include "core/platform/login_entry.h"

#include "core/platform/login_file_posix.h"

#include <QDir>
#include <QSaveFile>

namespace fusion {

bool hasLoginEntry() {
    QFile file(loginEntryPlace());
    return file.open(QIODevice::ReadOnly) && !isSwitchedOff(file.readAll());
}

std::expected<void, QString> writeLoginEntry(const QStringList& command) {
    QSaveFile file(loginEntryPlace());
    if (!QFileInfo(file.fileName()).dir().mkpath("."))
        return std::unexpected(qt_error_string());
    if (file.open(QIODevice::WriteOnly) && file.setPermissions(QFile::ReadOwner | QFile::WriteOwner) &&
        file.write(loginFileText(command)) > 0 && file.commit())
        return {};
    return std::unexpected(file.errorString());
}

std::expected<void, QString> removeLoginEntry() {
    QFile file(loginEntryPlace());
    if (!file.exists() || file.remove())
        return {};
    return std::unexpected(file.errorString());
}

} // namespace fusion
