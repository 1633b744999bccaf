#include "app/run_gateway.h"

#include "app/client_arguments.h"
#include "app/gateway_connection.h"
#include "core/platform/other_process.h"
#include "core/storage/private_files.h"
#include "core/text/strings.h"

#include <QCoreApplication>
#include <QDir>
#include <QProcess>
#include <QTemporaryFile>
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
    QTemporaryFile errors(options.dataFolder + "/start-XXXXXX.log");
    QProcess process;
    process.setProgram(command.first());
    process.setArguments(command.mid(1));
    process.setStandardInputFile(QProcess::nullDevice());
    process.setStandardOutputFile(QProcess::nullDevice());
    process.setStandardErrorFile(errors.open() ? errors.fileName() : QProcess::nullDevice(), QIODevice::Append);
    qint64 id = 0;
    if (!process.startDetached(&id))
        return std::unexpected(
            Error{.message = "The gateway cannot be started: " + process.errorString().toStdString()});
    for (; !processIdentity(id).empty(); QThread::sleep(20ms)) {
        if (const std::optional<QString> url = lastingUrl(options)) {
            printNote(std::format("Started the gateway at {}. It stops when the client ends.", url->toStdString()));
            return *url;
        }
    }
    const std::string written = replaced(errors.readAll().toStdString(), "fusion-gateway: ", "");
    return std::unexpected(Error{.message = "The gateway did not start. " + std::string(trimmed(written))});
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
