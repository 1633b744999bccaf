#include "core/platform/locations.h"

#include "core/platform/system.h"

#include <QCoreApplication>
#include <QDir>
#include <QFileInfo>
#include <QStandardPaths>

namespace fusion {
namespace {

/// On macOS they are those of Linux, as the coding clients' are. Qt's own would ignore HOME there.
QString userFolder(QStandardPaths::StandardLocation kind, const char* variable, const char* belowHome) {
    if (onWindows) {
        // Qt's own would ignore the variables, and put the configuration inside the data folder.
        const bool roams = kind == QStandardPaths::GenericConfigLocation;
        const QString usual = QDir::home().filePath(roams ? "AppData/Roaming" : "AppData/Local");
        return QDir::cleanPath(qEnvironmentVariable(roams ? "APPDATA" : "LOCALAPPDATA", usual));
    }
    if (!onMacOs)
        return QStandardPaths::writableLocation(kind);
    const QString chosen = qEnvironmentVariable(variable);
    return chosen.startsWith('/') ? chosen : QDir::home().filePath(belowHome);
}

QString installedProgram(const QString& name) {
    // In a Linux package the running file is the dynamic loader, and a link beside it leads to the script that starts
    // it.
    static const QString folder = [] {
        const QFileInfo launcher(QCoreApplication::applicationDirPath() + "/launcher");
        return launcher.isSymLink() ? QFileInfo(launcher.symLinkTarget()).path() : launcher.path();
    }();
    return folder + '/' + name + (onWindows ? ".exe" : "");
}

} // namespace

QString programPath() {
    return installedProgram("fusion-gateway");
}

QString desktopProgramPath() {
    return installedProgram("fusion-gateway-desktop");
}

QString defaultConfigFile() {
    return userFolder(QStandardPaths::GenericConfigLocation, "XDG_CONFIG_HOME", ".config") +
           "/fusion-gateway/config.yaml";
}

QString defaultDataFolder() {
    return userFolder(QStandardPaths::GenericDataLocation, "XDG_DATA_HOME", ".local/share") + "/fusion-gateway";
}

} // namespace fusion
