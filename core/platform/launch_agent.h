#pragma once

#include <QStringList>

// The property list from which launchd starts a program at login on macOS.
namespace fusion {

/// It is the identifier in packaging/macos/Info.plist too.
inline constexpr QLatin1StringView launchAgentLabel("local.fusion-gateway");

/// `command` is the program and its arguments.
QByteArray launchAgentText(const QStringList& command);
bool isLaunchAgentDisabled(const QByteArray& text);

} // namespace fusion
