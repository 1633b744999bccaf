#pragma once

#include "core/runs/decisions.h"

#include <QString>

namespace fusion {

struct GatewayOptions {
    QString configFile;
    QString dataFolder;
    std::optional<int> port;
    bool demo = false;
    /// For one command's own use: it takes a free loopback port and spends nothing on health checks.
    bool transient = false;
    std::string catalogueUrl; ///< Where prices are downloaded from. Only the program itself gives the real address.
};

struct GatewayStatus {
    QString url; ///< Such as http://127.0.0.1:8787.
    QString configFile;
    QString dataFolder;
    QString runsFolder;
    std::optional<int> portOption; ///< From the command line.
    bool paused = false;
    bool demo = false;
    bool transient = false; ///< It serves one command, at an address that no client should keep.
    std::optional<std::string> routeOverride;
    int liveRuns = 0;
    int liveAgentRuns = 0; ///< One that is waiting for a model is among the live runs too.
    /// Background trouble, each with its remedy: a broken configuration file, a full disk, a provider's list.
    std::vector<std::string> problems;

    bool isWorking() const { return liveRuns + liveAgentRuns > 0; }
    bool operator==(const GatewayStatus&) const = default;
};

} // namespace fusion
