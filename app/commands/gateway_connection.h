#pragma once

#include "app/commands/invocation.h"
#include "core/config/settings.h"
#include "core/gateway/endpoint.h"
#include "core/time/clock.h"

#include <QLockFile>

#include <memory>

namespace fusion {

class Gateway;

/// While it is locked, the gateway that a command started for itself keeps running.
std::unique_ptr<QLockFile> visitorLock(const QString& dataFolder);

/// With `needsSameSettings`, a gateway that runs another configuration is refused.
Result<std::string> adminKeyToJoin(const Endpoint& running, const GatewayOptions& options, bool needsSameSettings);

/// Drains the gateway once its data folder has no visitor, and no other user. Until then, others can join it.
void drainOnceAlone(Gateway& gateway, bool (*hasOtherUsers)(const QString& dataFolder) = nullptr);

/// Blocks while a transient gateway has the data folder, so that a lasting one can be opened after it.
void awaitTransientGateway(const QString& dataFolder);

/// A command's use of the gateway that has the data folder, or else of one that it starts for the purpose.
class GatewayConnection {
public:
    /// With `needsSameSettings`, a gateway that runs another configuration is refused.
    static Result<GatewayConnection> begin(const Invocation& invocation, bool needsSameSettings, Clock& clock);

    const std::string& url() const { return url_; }
    const std::string& adminKey() const { return adminKey_; }
    /// A broken file may have lost the key that the running gateway still asks for.
    std::optional<Error> findSettingsFault() const;
    /// Ends the application's event loop, once a gateway of its own has finished its work and its visitors have left.
    void leave() const;

private:
    QString dataFolder_;
    std::string url_;
    std::string adminKey_;
    std::shared_ptr<Gateway> own_;
    std::shared_ptr<QLockFile> presence_; ///< Keeps the gateway of another command running.
};

} // namespace fusion
