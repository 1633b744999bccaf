#pragma once

#include "core/chat/error.h"

#include <QString>

// How a command finds the gateway that has its data folder: by endpoint.json in that folder.
namespace fusion {

struct Endpoint {
    QString url;
    QString configFile;
    bool demo = false;
    bool transient = false; ///< It serves one command, at an address that no client should keep.
    std::string version;
    std::string linkKey; ///< What a window shows to attach.
};

Result<void> publishEndpoint(const QString& dataFolder, const Endpoint& endpoint);
void withdrawEndpoint(const QString& dataFolder);

/// A file that a crash left behind counts for nothing, so no key is sent to whoever has that port now.
std::optional<Endpoint> runningEndpoint(const QString& dataFolder);

} // namespace fusion
