#include "app/gateway_lease.h"

#include "core/gateway/endpoint.h"
#include "core/platform/child_process.h"
#include "core/platform/process.h"
#include "core/storage/private_files.h"
#include "core/storage/storage.h"
#include "core/text/strings.h"

#include <QDir>

#include <format>

namespace fusion {

using namespace std::chrono_literals;

void GatewayLease::find(std::function<void(const Result<Address>&)> found) {
    nextLook_ = clock_.after(20ms, [this, found = std::move(found)] {
        if (const std::optional<Result<Address>> outcome = look())
            found(*outcome);
        else
            find(found);
    });
}

std::optional<Result<GatewayLease::Address>> GatewayLease::look() {
    const GatewayOptions& options = invocation_.options;
    if (clock_.steadyNow() - start_ > 20s) {
        return std::unexpected(storageError(
            std::format("The gateway for {} did not answer within 20 s.", options.dataFolder.toStdString())));
    }
    if (!presence_) {
        if (const Result<void> made = makePrivateFolder(options.dataFolder); !made)
            return std::unexpected(made.error());
        presence_ = visitorLock(options.dataFolder);
        presence_->tryLock();
    }
    if (const std::optional<Endpoint> running = runningEndpoint(options.dataFolder)) {
        // The file that was current when this process began may since have given way to another.
        GatewayOptions wanted = options;
        wanted.configFile = invocation_.has("config") ? options.configFile : running->configFile;
        return serverToJoin(*running, wanted, true).transform([&](const ServerSettings& server) {
            return Address{running->url.toStdString(), server.adminKey};
        });
    }
    constexpr std::string_view failureMark = "fusion-gateway: ";
    const std::string written = launchedAt_ ? readFile(errors_.fileName()).value_or("") : "";
    if (const std::size_t mark = written.find(failureMark); mark != std::string::npos) {
        return std::unexpected(Error{.kind = ErrorKind::Configuration,
                                     .message = std::string(trimmed(written.substr(mark + failureMark.size())))});
    }
    // One that found the folder taken has gone without a word, and so may the one that had taken it.
    if (!Storage::owner(options.dataFolder) && (!launchedAt_ || clock_.steadyNow() - *launchedAt_ > 3s)) {
        if (const Result<void> started = startGateway(); !started)
            return std::unexpected(started.error());
    }
    return std::nullopt;
}

Result<void> GatewayLease::startGateway() {
    const GatewayOptions& options = invocation_.options;
    launchedAt_ = clock_.steadyNow();
    if (errors_.fileName().isEmpty())
        errors_.setFileTemplate(options.dataFolder + "/start-XXXXXX.log");
    if (!errors_.open()) {
        return std::unexpected(storageError(std::format("Cannot write in {}: {}", options.dataFolder.toStdString(),
                                                        errors_.errorString().toStdString())));
    }
    QStringList arguments{"serve", "--transient", "--data-dir", options.dataFolder};
    if (invocation_.has("config"))
        arguments << "--config" << options.configFile;
    if (options.demo)
        arguments << "--demo";
    QProcess process;
    process.setProgram(programPath());
    process.setArguments(arguments);
    process.setWorkingDirectory(QDir::rootPath());
    // The host waits for our own streams to close.
    process.setStandardInputFile(QProcess::nullDevice());
    process.setStandardOutputFile(QProcess::nullDevice());
    process.setStandardErrorFile(errors_.fileName(), QIODevice::Append);
    startInOwnGroup(process);
    if (process.startDetached())
        return {};
    return std::unexpected(Error{.message = std::format("{} cannot be started: {}", programPath().toStdString(),
                                                        process.errorString().toStdString())});
}

} // namespace fusion
