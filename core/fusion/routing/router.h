#pragma once

#include "core/config/settings.h"
#include "core/runs/decisions.h"

namespace fusion {

/// Decides for fusion-auto whether a person's text deserves a panel. The first rule that fires wins:
/// a `fusion:` prefix, a critical, a complexity or a simple-question keyword, and then the length.
RouteDecision routeText(std::string_view text, const Settings& settings);

} // namespace fusion
