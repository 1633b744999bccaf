#pragma once

#include "core/clients/own_command.h"

#include <QProcessEnvironment>

#include <optional>
#include <string>
#include <vector>

namespace fusion {

/// What is wrong with the clients that have this gateway as their model, each with its remedy.
/// `runningUrl` is where the gateway listens, if it runs.
std::vector<std::string> clientProblems(const QProcessEnvironment& environment, const GatewayPaths& paths,
                                        const std::optional<QString>& runningUrl);

} // namespace fusion
