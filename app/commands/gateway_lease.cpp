#include "app/commands/gateway_lease.h"

#include "core/gateway/endpoint.h"
#include "core/platform/locations.h"
#include "core/platform/process.h"
#include "core/storage/private_files.h"
#include "core/storage/storage.h"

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
        launch_.reset();
        // The file that was current when this process began may since have given way to another.
        GatewayOptions wanted = options;
        wanted.configFile = invocation_.has("config") ? options.configFile : running->configFile;
        return adminKeyToJoin(*running, wanted, true).transform([&](const std::string& adminKey) {
            return Address{running->url.toStdString(), adminKey};
        });
    }
    if (Storage::owner(options.dataFolder) || (launch_ && !launch_->hasEnded()))
        return std::nullopt;
    // One that found the folder taken has gone without a word, and so has the one that had taken it.
    if (std::string failure = launch_ ? launch_->failure() : ""; !failure.empty())
        return std::unexpected(Error{.kind = ErrorKind::Configuration, .message = std::move(failure)});
    if (const Result<void> started = launch_.emplace(options.dataFolder).start(command()); !started)
        return std::unexpected(started.error());
    return std::nullopt;
}

QStringList GatewayLease::command() const {
    const GatewayOptions& options = invocation_.options;
    QStringList words{programPath(), "serve", "--transient", "--data-dir", options.dataFolder};
    if (invocation_.has("config"))
        words << "--config" << options.configFile;
    if (options.demo)
        words << "--demo";
    return words;
}

} // namespace fusion
