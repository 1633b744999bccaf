#pragma once

#include "core/runs/run.h"

#include <QObject>

#include <functional>

namespace fusion {

class GatewayLink;

/// Reads these runs as they may leave the gateway, one at a time, so that live requests never wait for long.
/// One that cannot be read keeps only its id and its error.
void readMaskedRuns(GatewayLink& link, std::vector<std::string> runIds, QObject& context,
                    std::function<void(const std::vector<Run>&)> done);

} // namespace fusion
