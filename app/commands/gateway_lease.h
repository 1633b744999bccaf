#pragma once

#include "app/commands/gateway_connection.h"
#include "app/commands/gateway_launch.h"

namespace fusion {

/// One tool call's use of the gateway that has the data folder. If there is none, it starts `serve --transient` as a
/// process that belongs to nobody, so that no agent's exit ends another's call. That process leaves with its last
/// visitor, and so the folder is free between calls. Nothing here blocks.
class GatewayLease {
public:
    struct Address {
        std::string url;
        std::string adminKey;
    };

    GatewayLease(const Invocation& invocation, Clock& clock) : invocation_(invocation), clock_(clock) {}

    /// It may be called again if the gateway turns out to be leaving. All of the calls share one time limit.
    void find(std::function<void(const Result<Address>&)> found);

private:
    std::optional<Result<Address>> look();
    QStringList command() const;

    const Invocation& invocation_;
    Clock& clock_;
    SteadyTime start_ = clock_.steadyNow();
    std::unique_ptr<QLockFile> presence_;
    std::optional<GatewayLaunch> launch_;
    Alarm nextLook_;
};

} // namespace fusion
