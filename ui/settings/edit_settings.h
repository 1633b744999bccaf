#pragma once

#include "core/gateway/calls/settings_calls.h"

namespace fusion {

class GatewayLink;

/// Edits the running settings as the file spells them, and publishes the result at once.
QFuture<Result<Publication>> editSettings(GatewayLink& link, std::function<void(json::value& document)> edit);

} // namespace fusion
