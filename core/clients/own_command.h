#pragma once

#include <QStringList>

#include <optional>

// How another program starts this one, so that it reaches the same gateway.
namespace fusion {

struct GatewayPaths {
    QString configFile;
    QString dataFolder;

    bool operator==(const GatewayPaths&) const = default;
};

/// This program and the words, then --config and --data-dir where they are not the default.
QStringList ownCommand(const QStringList& words, const GatewayPaths& paths);
/// For the login entry. A desktop session may have other defaults than a terminal, so it names both paths.
QStringList loginCommand(const GatewayPaths& paths, std::optional<int> port);
QString shellLine(QStringList command);

/// The names of the variables that this program needs, for a host that passes on only those it is told.
QStringList neededVariables(const QString& configFile);

/// Holds the client key alone, for a project's settings to refer to.
QString clientKeyFile(const QString& dataFolder);

} // namespace fusion
