#pragma once

#include "core/config/settings.h"
#include "core/runs/decisions.h"

// Decides for fusion-auto whether a person's text deserves a panel. The first rule that fires wins.
namespace fusion {

/// Without tools: a `fusion:` prefix, a critical, a complexity or a simple-question keyword, and then the length.
RouteDecision routeText(std::string_view text, const Settings& settings);

/// With tools: a prefix, a critical keyword, pushback, a complexity or a simple-question keyword, and else one model.
/// `followUp` is the start of the text that replies to an answer, and empty if there has been none.
RouteDecision routeAgentText(std::string_view text, std::string_view followUp, const Settings& settings);

} // namespace fusion
