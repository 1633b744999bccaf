#pragma once

#include "core/chat/request.h"
#include "core/upstream/models/model_info.h"

namespace fusion {

/// The role's own prompt from the settings, else the one in resources/prompts/.
std::string rolePrompt(Role role, const Settings& settings);

/// What one worker is asked: its instructions, and the conversation as one user message that fits the
/// model's context window. It has no tools.
Request workerRequest(Role role, const Request& original, const ModelInfo& model, const Settings& settings);

} // namespace fusion
