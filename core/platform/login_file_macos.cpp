#include "core/platform/launch_agent.h"
#include "core/platform/login_entry.h"
#include "core/platform/login_file_posix.h"

#include <QDir>

namespace fusion {

QString loginEntryPlace() {
    return QDir::homePath() + "/Library/LaunchAgents/" + launchAgentLabel + ".plist";
}

QByteArray loginFileText(const QStringList& command) {
    return launchAgentText(command);
}

bool isSwitchedOff(const QByteArray& text) {
    return isLaunchAgentDisabled(text);
}

} // namespace fusion
