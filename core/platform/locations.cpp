#include "core/platform/locations.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QStandardPaths>

namespace fusion {
namespace {

QString installedProgram(const QString& name) {
    // In a Linux package the running file is the dynamic loader, and a link beside it leads to the script that starts
    // it.
    static const QString folder = [] {
        const QFileInfo launcher(QCoreApplication::applicationDirPath() + "/launcher");
        return launcher.isSymLink() ? QFileInfo(launcher.symLinkTarget()).path() : launcher.path();
    }();
#ifdef Q_OS_WIN
    return folder + '/' + name + ".exe";
#else
    return folder + '/' + name;
#endif
}

} // namespace

QString programPath() {
    return installedProgram("fusion-gateway");
}

QString desktopProgramPath() {
    return installedProgram("fusion-gateway-desktop");
}

QString defaultConfigFile() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/fusion-gateway/config.yaml";
}

QString defaultDataFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/fusion-gateway";
}

} // namespace fusion
