#include "app/gateway_connection.h"

#include "app/console.h"
#include "core/gateway/endpoint.h"
#include "core/gateway/gateway.h"
#include "core/storage/private_files.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QDir>
#include <QFileInfo>
#include <QThread>
#include <QTimer>

namespace fusion {
namespace {

using namespace std::chrono_literals;

Result<ServerSettings> serverToJoin(const Endpoint& running, const GatewayOptions& options, bool needsSameSettings) {
    const bool sameFile =
        running.configFile == options.configFile || QFileInfo(running.configFile) == QFileInfo(options.configFile);
    if (needsSameSettings && (!sameFile || (options.demo && !running.demo))) {
        return std::unexpected(invalidRequest(std::format(
            "The gateway at {} has this data folder, and runs {}. Quit it, or choose another folder with --data-dir.",
            running.url.toStdString(), sameFile ? "without --demo" : "with " + running.configFile.toStdString())));
    }
    return loadServerSettings(running.configFile, options.dataFolder);
}

bool hasOtherCommands(const QString& dataFolder) {
    return std::ranges::any_of(QDir(dataFolder).entryInfoList({"visitor-*.lock"}, QDir::Files),
                               [](const QFileInfo& file) {
                                   QLockFile presence(file.filePath());
                                   presence.setStaleLockTime(0);
                                   return !presence.tryLock() && presence.error() == QLockFile::LockFailedError;
                               });
}

void drainOnceAlone(Gateway& gateway) {
    if (hasOtherCommands(gateway.status().dataFolder))
        QTimer::singleShot(20ms, &gateway, [&gateway] { drainOnceAlone(gateway); });
    else
        gateway.drain(10min);
}

} // namespace

Result<GatewayConnection> GatewayConnection::begin(const Invocation& invocation, bool needsSameSettings, Clock& clock) {
    GatewayOptions options = invocation.options;
    options.transient = true;
    GatewayConnection connection;
    const auto arrive = [&connection](const QString& url, const ServerSettings& server) {
        connection.url_ = url.toStdString();
        connection.adminKey_ = server.adminKey;
        return connection;
    };
    if (const Result<void> made = makePrivateFolder(options.dataFolder); !made)
        return std::unexpected(made.error());
    connection.presence_ = std::make_shared<QLockFile>(
        QString("%1/visitor-%2.lock").arg(options.dataFolder, QString::number(QCoreApplication::applicationPid())));
    // Another process may have taken the folder, and be about to say where it listens.
    for (const QDeadlineTimer patience(5s);; QThread::sleep(20ms)) {
        // Before the look: an owner withdraws its endpoint first, and then looks for visitors.
        connection.presence_->tryLock();
        if (const std::optional<Endpoint> running = runningEndpoint(options.dataFolder))
            return serverToJoin(*running, options, needsSameSettings).transform(std::bind_front(arrive, running->url));
        connection.presence_->unlock();
        Result<std::unique_ptr<Gateway>> own = Gateway::open(options, clock);
        if (own) {
            connection.own_ = std::move(*own);
            for (const std::string& problem : connection.own_->status().problems)
                printNote("Warning: " + problem);
            return arrive(connection.own_->status().url, connection.own_->settings()->server);
        }
        if (!own.error().retryable || patience.hasExpired())
            return std::unexpected(own.error());
    }
}

void GatewayConnection::leave() const {
    if (!own_)
        return QCoreApplication::quit();
    // Other commands may have joined this gateway meanwhile.
    QObject::connect(own_.get(), &Gateway::drained, own_.get(), QCoreApplication::quit);
    withdrawEndpoint(own_->status().dataFolder);
    drainOnceAlone(*own_);
}

} // namespace fusion
