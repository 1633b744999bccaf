#include "app/commands/gateway_launch.h"

#include "core/platform/child_process.h"
#include "core/platform/other_process.h"
#include "core/platform/system.h"
#include "core/text/strings.h"

#include <QDir>
#include <QProcess>

namespace fusion {

Result<void> GatewayLaunch::start(const QStringList& command) {
    // Windows deletes no file that is open, so each start leaves its log behind, and those in use are safe.
    if (onWindows) {
        for (const QFileInfo& log : QFileInfo(errors_.fileTemplate()).dir().entryInfoList({"start-??????.log"}))
            QFile::remove(log.filePath());
    }
    QProcess process;
    process.setProgram(command.first());
    process.setArguments(command.mid(1));
    // Whoever started this process may be waiting for its streams to close.
    process.setStandardInputFile(QProcess::nullDevice());
    process.setStandardOutputFile(QProcess::nullDevice());
    process.setStandardErrorFile(errors_.open() ? errors_.fileName() : QProcess::nullDevice(), QIODevice::Append);
    if (startApart(process, process_))
        return {};
    return std::unexpected(Error{.message = "The gateway cannot be started: " + process.errorString().toStdString()});
}

bool GatewayLaunch::hasEnded() const {
    return processIdentity(process_).empty();
}

std::string GatewayLaunch::failure() {
    return std::string(trimmed(replaced(errors_.readAll().toStdString(), "fusion-gateway: ", "")));
}

} // namespace fusion
