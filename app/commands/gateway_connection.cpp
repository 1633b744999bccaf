#include "app/commands/gateway_connection.h"

#include "app/commands/console.h"
#include "core/config/own_key.h"
#include "core/config/settings_store.h"
#include "core/gateway/endpoint.h"
#include "core/gateway/gateway.h"
#include "core/storage/private_files.h"
#include "core/storage/storage.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QDir>
#include <QFileInfo>
#include <QThread>
#include <QTimer>

namespace fusion {
namespace {

using namespace std::chrono_literals;

bool hasOtherCommands(const QString& dataFolder) {
    return std::ranges::any_of(QDir(dataFolder).entryInfoList({"visitor-*.lock"}, QDir::Files),
                               [](const QFileInfo& file) {
                                   QLockFile presence(file.filePath());
                                   presence.setStaleLockTime(0);
                                   return !presence.tryLock() && presence.error() == QLockFile::LockFailedError;
                               });
}

} // namespace

std::unique_ptr<QLockFile> visitorLock(const QString& dataFolder) {
    return std::make_unique<QLockFile>(dataFolder + "/visitor-" + toQString(randomHex(12)) + ".lock");
}

Result<std::string> adminKeyToJoin(const Endpoint& running, const GatewayOptions& options, bool needsSameSettings) {
    const bool sameFile =
        running.configFile == options.configFile || QFileInfo(running.configFile) == QFileInfo(options.configFile);
    if (needsSameSettings && (!sameFile || (options.demo && !running.demo))) {
        return std::unexpected(invalidRequest(std::format(
            "The gateway at {} has this data folder, and runs {}. Quit it, or choose another folder with --data-dir.",
            running.url.toStdString(), sameFile ? "without --demo" : "with " + running.configFile.toStdString())));
    }
    return loadOwnKey(OwnKey::Admin, running.configFile, options.dataFolder);
}

void drainOnceAlone(Gateway& gateway, bool (*hasOtherUsers)(const QString&)) {
    const QString folder = gateway.status().dataFolder;
    const auto isUsed = [&] { return hasOtherCommands(folder) || (hasOtherUsers && hasOtherUsers(folder)); };
    if (!isUsed()) {
        const std::optional<Endpoint> endpoint = runningEndpoint(folder);
        withdrawEndpoint(folder);
        if (!isUsed())
            return gateway.drain(10min);
        if (endpoint)
            std::ignore = publishEndpoint(folder, *endpoint);
    }
    QTimer::singleShot(hasOtherUsers ? 200ms : 20ms, &gateway,
                       [&gateway, hasOtherUsers] { drainOnceAlone(gateway, hasOtherUsers); });
}

void awaitTransientGateway(const QString& dataFolder) {
    bool told = false;
    // An owner without an endpoint is about to publish one, or to leave.
    for (QDeadlineTimer patience(5s); Storage::owner(dataFolder) && !patience.hasExpired(); QThread::sleep(20ms)) {
        const std::optional<Endpoint> running = runningEndpoint(dataFolder);
        if (!running)
            continue;
        if (!running->transient)
            return;
        if (!std::exchange(told, true))
            printNote("Waiting for a command or an agent's tool call that is using the data folder.");
        patience.setRemainingTime(5s);
    }
}

Result<GatewayConnection> GatewayConnection::begin(const Invocation& invocation, bool needsSameSettings, Clock& clock) {
    GatewayOptions options = invocation.options;
    options.transient = true;
    GatewayConnection connection;
    connection.dataFolder_ = options.dataFolder;
    const auto arrive = [&connection](const QString& url, const std::string& adminKey) {
        connection.url_ = url.toStdString();
        connection.adminKey_ = adminKey;
        return connection;
    };
    if (const Result<void> made = makePrivateFolder(options.dataFolder); !made)
        return std::unexpected(made.error());
    connection.presence_ = visitorLock(options.dataFolder);
    // Another process may have taken the folder, and be about to say where it listens.
    for (const QDeadlineTimer patience(5s);; QThread::sleep(20ms)) {
        // Before the look: an owner withdraws its endpoint first, and then looks for visitors.
        connection.presence_->tryLock();
        if (const std::optional<Endpoint> running = runningEndpoint(options.dataFolder))
            return adminKeyToJoin(*running, options, needsSameSettings)
                .transform(std::bind_front(arrive, running->url));
        connection.presence_->unlock();
        Result<std::unique_ptr<Gateway>> own = Gateway::open(options, clock);
        if (own) {
            connection.own_ = std::move(*own);
            for (const std::string& problem : connection.own_->status().problems)
                printNote("Warning: " + problem);
            return arrive(connection.own_->status().url, connection.own_->settings()->server.adminKey);
        }
        if (!own.error().retryable || patience.hasExpired())
            return std::unexpected(own.error());
    }
}

std::optional<Error> GatewayConnection::findSettingsFault() const {
    return runningEndpoint(dataFolder_).and_then([&](const Endpoint& running) {
        const Result<ServerSettings> settings = loadServerSettings(running.configFile, dataFolder_);
        return settings ? std::nullopt : std::optional(settings.error());
    });
}

void GatewayConnection::leave() const {
    if (!own_)
        return QCoreApplication::quit();
    // Other commands may have joined this gateway meanwhile.
    QObject::connect(own_.get(), &Gateway::drained, own_.get(), QCoreApplication::quit);
    drainOnceAlone(*own_);
}

} // namespace fusion
