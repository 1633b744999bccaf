// fusion-gateway: the commands. It loads none of the window's libraries, so it starts quickly and stays small.
#include "app/commands/console.h"
#include "app/commands/start_up.h"
#include "core/platform/locations.h"
#include "core/platform/other_process.h"
#include "core/platform/process.h"

#include <QCoreApplication>

int main(int argc, char** argv) {
    using namespace fusion;
    const auto invocation = startUp(argc, argv);
    if (!invocation)
        return invocation.error();
    const QCoreApplication application(argc, argv);
    if (invocation->command || !hasDisplay())
        return runCommand(*invocation);
    const QString cause = becomeProgram(desktopProgramPath(), QCoreApplication::arguments().mid(1), {});
    return reportFailure({.message = QString("The window's program, %1, cannot be started: %2. Install both programs "
                                             "in one folder, or run `fusion-gateway serve`.")
                                         .arg(desktopProgramPath(), cause)
                                         .toStdString()});
}
