#include "app/commands/run_gateway.h"

#include "app/commands/client_arguments.h"
#include "app/commands/gateway_connection.h"
#include "app/commands/gateway_launch.h"
#include "core/platform/other_process.h"
#include "core/storage/private_files.h"

#include <QCoreApplication>
#include <QDir>
#include <QThread>

#include <format>

namespace fusion {
namespace {

using namespace std::chrono_literals;

QString clientsFolder(const QString& dataFolder) {
    return dataFolder + "/clients";
}

/// Waits until it listens or has ended. The error holds what it wrote.
Result<QString> startGatewayProcess(const GatewayOptions& options) {
    QStringList command = ownCommand({"serve", "--while-used"}, gatewayPaths(options));
    if (options.port)
        command << "--port" << QString::number(*options.port);
    if (options.demo)
        command << "--demo";
    GatewayLaunch launch(options.dataFolder);
    if (const Result<void> started = launch.start(command); !started)
        return std::unexpected(started.error());
    for (; !launch.hasEnded(); QThread::sleep(20ms)) {
        if (const std::optional<QString> url = lastingUrl(options)) {
            printNote(std::format("Started the gateway at {}. It stops when the client ends.", url->toStdString()));
            return *url;
        }
    }
    return std::unexpected(Error{.message = "The gateway did not start. " + launch.failure()});
}

} // namespace

Result<QString> reachGatewayAsClient(const GatewayOptions& options) {
    const QString folder = clientsFolder(options.dataFolder);
    const qint64 id = QCoreApplication::applicationPid();
    std::ignore = hasLiveClients(options.dataFolder);
    // Before the look: a gateway withdraws its endpoint first, and then looks for clients.
    const Result<void> enrolled =
        makePrivateFolder(options.dataFolder).and_then([&] { return makePrivateFolder(folder); }).and_then([&] {
            return writeRecordFile(folder + '/' + QString::number(id) + ".pid", processIdentity(id));
        });
    if (!enrolled)
        return std::unexpected(enrolled.error());

    while (true) {
        // A command's own gateway would have to outlast the command.
        awaitTransientGateway(options.dataFolder);
        if (const std::optional<QString> url = lastingUrl(options))
            return *url;
        Result<QString> started = startGatewayProcess(options);
        // Another may have taken the folder first.
        if (started || !runningEndpoint(options.dataFolder))
            return started;
    }
}

bool hasLiveClients(const QString& dataFolder) {
    bool found = false;
    for (const QFileInfo& file : QDir(clientsFolder(dataFolder)).entryInfoList({"*.pid"}, QDir::Files)) {
        if (readFile(file.filePath()) == processIdentity(file.baseName().toLongLong()))
            found = true;
        else
            QFile::remove(file.filePath());
    }
    return found;
}

} // namespace fusion
