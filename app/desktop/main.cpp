// fusion-gateway-desktop: the window, and the document reader, whose parsers need the same libraries.
#include "app/commands/announce.h"
#include "app/commands/console.h"
#include "app/commands/start_up.h"
#include "app/desktop/reader/reader_process.h"
#include "core/fusion/routing/model_names.h"
#include "core/gateway/demo_script.h"
#include "core/gateway/endpoint.h"
#include "core/gateway/gateway_link.h"
#include "core/platform/process.h"
#include "core/platform/stop_signals.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "ui/runs/runs_page.h"
#include "ui/shell/shell.h"
#include "ui/theme/fonts.h"
#include "ui/theme/icons.h"

#include <QApplication>
#include <QDeadlineTimer>
#include <QDir>
#include <QMessageBox>
#include <QThread>
#include <QTimer>
#include <kdsingleapplication.h>

#include <format>

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

/// There is one window for each data folder.
QString instanceName(const QString& dataFolder) {
    return toQString("fusion-" + sha256Of(QDir(dataFolder).absolutePath().toStdString()).substr(0, 12));
}

/// To the gateway that has the data folder, or else to one of the window's own.
Result<std::unique_ptr<GatewayLink>> openLink(const GatewayOptions& options) {
    using namespace std::chrono_literals;
    // Another process may have taken the folder and be about to say where it listens, or be about to leave it.
    for (const QDeadlineTimer patience(5s);; QThread::sleep(50ms)) {
        const std::optional<Endpoint> running = runningEndpoint(options.dataFolder);
        // The demo's question would go to real models, and be paid for.
        if (running && options.demo && !running->demo) {
            return std::unexpected(invalidRequest(Text::tr("The gateway at %1 has this data folder, and runs without "
                                                           "--demo. Quit it, or choose another folder with --data-dir.")
                                                      .arg(running->url)));
        }
        auto link = running ? GatewayLink::attach(options) : GatewayLink::start(options);
        if (link || !link.error().retryable || patience.hasExpired())
            return link;
    }
}

/// For someone who started the program from a menu, and so sees no standard error.
void showStartFailure(const Error& error) {
    if (isTerminal(stderr) || QApplication::platformName() == u"offscreen")
        return;
    QMessageBox box(QMessageBox::Critical, u"Fusion Gateway"_s, toQString(error.message));
    box.setTextFormat(Qt::PlainText);
    // An unattended start must still end.
    QTimer::singleShot(std::chrono::minutes(1), &box, &QMessageBox::reject);
    box.exec();
}

int runDesktop(int& argc, char** argv, const GatewayOptions& options, bool startHidden) {
    const QApplication application(argc, argv);
    QApplication::setQuitOnLastWindowClosed(false);
    QApplication::setWindowIcon(logoIcon());
    // Wayland finds the icon by this name, which would otherwise be that of the program's file.
    QApplication::setDesktopFileName(QApplication::applicationName());
    Preferences preferences(options.dataFolder);

    KDSingleApplication instance(instanceName(options.dataFolder));
    if (!instance.isPrimaryInstance() && instance.sendMessage(startHidden ? "stay" : "raise")) {
        printNote(
            std::string(Text::tr("Fusion Gateway is already running. Quit it first to start it with other options.")));
        return Done;
    }

    const auto started = openLink(options);
    if (!started) {
        const ExitStatus status = reportFailure(started.error());
        showStartFailure(started.error());
        return status;
    }
    GatewayLink& link = **started;
    onStopSignal(link, [&link] { link.drain(); });
    if (link.isAttached())
        print(std::format("Attached to the gateway at {}\n", link.status().url.toStdString()));
    else
        announce(link.status());

    addBundledChineseFont();
    Shell shell(link, preferences);
    // Unlike quit(), this asks no window for leave.
    QObject::connect(&link, &GatewayLink::drained, &shell, [] { QApplication::exit(Done); });
    QObject::connect(&instance, &KDSingleApplication::messageReceived, &shell, [&shell](const QByteArray& message) {
        if (message == "raise")
            shell.raiseWindow();
    });
    if (startHidden)
        shell.waitInTray();
    else
        shell.raiseWindow();
    if (options.demo)
        shell.window().runs().ask(toQString(demoQuestion()), toQString(autoModel));
    return QApplication::exec();
}

} // namespace
} // namespace fusion

int main(int argc, char** argv) {
    using namespace fusion;
    runIfDocumentReader(argc, argv);
    const auto invocation = startUp(argc, argv);
    if (!invocation)
        return invocation.error();
    if (!invocation->command && hasDisplay())
        return runDesktop(argc, argv, invocation->options, invocation->has("tray"));
    const QCoreApplication application(argc, argv);
    return runCommand(*invocation);
}
