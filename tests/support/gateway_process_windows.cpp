#include "tests/support/gateway_process.h"

#include "core/platform/child_process.h"
#include "core/platform/locations.h"
#include "tests/support/plain_script_windows.h"
#include "tests/support/system.h"

namespace fusion {
namespace {

constexpr const char* needsShell = "Its script needs a POSIX shell.";

void startCommand(QProcess& process, const QString& home, const PlainCommand& command) {
    process.setProcessEnvironment(environmentWithHome(home));
    process.setWorkingDirectory(home);
    startInOwnGroup(process);
    process.start(programPath(), command.arguments);
    process.write(command.input);
    process.closeWriteChannel();
}

} // namespace

GatewayProcess::Outcome GatewayProcess::shell(const QString& script) const {
    const auto commands = plainCommands(script, home.path());
    if (!commands)
        skipOnWindows(needsShell);
    Outcome outcome;
    for (const PlainCommand& command : *commands) {
        if (command.needsSuccess && outcome.status != 0)
            continue;
        QProcess process;
        startCommand(process, home.path(), command);
        waitUntil([&] { return process.state() == QProcess::NotRunning; });
        outcome.status = process.exitCode();
        (command.outputToErrors ? outcome.errors : outcome.output) += process.readAllStandardOutput();
        outcome.errors += process.readAllStandardError();
    }
    return outcome;
}

void GatewayProcess::launch(const QString& preparation) {
    if (!preparation.isEmpty())
        skipOnWindows(needsShell);
    startCommand(server, home.path(), {.arguments = {"serve"}});
}

} // namespace fusion
