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
    // Qt's own event loop is quicker than GLib's, which only the keychain's thread needs.
    qputenv("QT_NO_GLIB", "1");
    const QCoreApplication application(argc, argv);
    qunsetenv("QT_NO_GLIB");
    if (invocation->command || !hasDisplay())
        return runCommand(*invocation);
    const QString cause = becomeProgram(desktopProgramPath(), QCoreApplication::arguments().mid(1), {});
    return reportFailure({.message = QString("The window's program, %1, cannot be started: %2. Install both programs "
                                             "in one folder, or run `fusion-gateway serve`.")
                                         .arg(desktopProgramPath(), cause)
                                         .toStdString()});
}
