#include "core/clients/own_command.h"

#include "core/platform/locations.h"
#include "core/platform/process.h"
#include "core/storage/private_files.h"
#include "core/text/text.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <algorithm>

namespace fusion {
namespace {

/// Only the default file may be missing, and naming a missing file is an error.
QStringList configOption(const QString& file) {
    const QFileInfo config(file);
    return config.exists() ? QStringList{"--config", config.absoluteFilePath()} : QStringList();
}

} // namespace

QStringList ownCommand(const QStringList& words, const GatewayPaths& paths) {
    QStringList command = QStringList(programPath()) + words;
    if (paths.configFile != defaultConfigFile())
        command << configOption(paths.configFile);
    if (paths.dataFolder != defaultDataFolder())
        command << "--data-dir" << paths.dataFolder;
    return command;
}

QStringList loginCommand(const GatewayPaths& paths, std::optional<int> port) {
    QStringList command{desktopProgramPath(), "--tray"};
    command << configOption(paths.configFile) << "--data-dir" << paths.dataFolder;
    if (port)
        command << "--port" << QString::number(*port);
    return command;
}

QString shellLine(QStringList command) {
    std::ranges::transform(command, command.begin(), shellWord);
    return command.join(' ');
}

QStringList neededVariables(const QString& configFile) {
    // The default paths, the keychain, the proxy and the authorities.
    QStringList names{"XDG_CONFIG_HOME", "XDG_DATA_HOME", "DBUS_SESSION_BUS_ADDRESS",
                      "http_proxy",      "https_proxy",   "HTTPS_PROXY",
                      "all_proxy",       "ALL_PROXY",     "no_proxy",
                      "NO_PROXY",        "SSL_CERT_FILE"};
    static const QRegularExpression comment(R"((?m)^\s*#.*)");
    static const QRegularExpression reference(R"(\$\{(\w+)\})");
    const QString text =
        QFileInfo::exists(configFile) ? toQString(readFile(configFile).value_or("")).remove(comment) : QString();
    for (const QRegularExpressionMatch& match : reference.globalMatch(text))
        names << match.captured(1);
    names.removeDuplicates();
    return names;
}

QString clientKeyFile(const QString& dataFolder) {
    return dataFolder + "/connect/client-key";
}

} // namespace fusion
