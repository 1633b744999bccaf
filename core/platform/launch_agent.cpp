#include "core/platform/launch_agent.h"

#include <QRegularExpression>

namespace fusion {

QByteArray launchAgentText(const QStringList& command) {
    QString words;
    for (const QString& word : command)
        words += "    <string>" + word.toHtmlEscaped() + "</string>\n";
    // Unless it is interactive, launchd throttles a program's use of the processor and the disk.
    return QString(R"(<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
  <key>Label</key><string>%1</string>
  <key>AssociatedBundleIdentifiers</key><string>%1</string>
  <key>ProgramArguments</key>
  <array>
%2  </array>
  <key>RunAtLoad</key><true/>
  <key>LimitLoadToSessionType</key><string>Aqua</string>
  <key>ProcessType</key><string>Interactive</string>
</dict>
</plist>
)")
        .arg(launchAgentLabel, words)
        .toUtf8();
}

bool isLaunchAgentDisabled(const QByteArray& text) {
    static const QRegularExpression disabled(R"(<key>Disabled</key>\s*<true\s*/>)");
    return QString::fromUtf8(text).contains(disabled);
}

} // namespace fusion
