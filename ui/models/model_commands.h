#pragma once

#include "core/gateway/calls/model_calls.h"
#include "ui/models/standings.h"

// The changes that the Models page makes to the settings.
namespace fusion {

class GatewayLink;

/// A pin would outrank the switch, so disabling a model also takes its pins away, and pinning one enables it.
QFuture<Result<void>> enableModels(GatewayLink& link, const std::vector<ModelStanding>& standings, bool enabled);
QFuture<Result<void>> pinModel(GatewayLink& link, const ModelStanding& standing, const std::string& role, bool pinned);

} // namespace fusion
