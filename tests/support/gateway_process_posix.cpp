#include "tests/support/gateway_process.h"

#include "core/platform/locations.h"
#include "tests/support/system.h"

namespace fusion {
namespace {

void startScript(QProcess& process, const QString& home, const QString& script) {
    process.setProcessEnvironment(environmentWithHome(home));
    process.setWorkingDirectory(home);
    process.start("/bin/sh", {"-c", script, programPath()});
    process.closeWriteChannel();
}

} // namespace

GatewayProcess::Outcome GatewayProcess::shell(const QString& script) const {
    QProcess process;
    startScript(process, home.path(), script);
    waitUntil([&] { return process.state() == QProcess::NotRunning; });
    return {process.exitCode(), process.readAllStandardOutput(), process.readAllStandardError()};
}

void GatewayProcess::launch(const QString& preparation) {
    startScript(server, home.path(), preparation + "\nexec \"$0\" serve");
}

} // namespace fusion
