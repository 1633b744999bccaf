#pragma once

#include "core/chat/request.h"
#include "core/upstream/models/model_info.h"

namespace fusion {

/// The role's own prompt from the settings, else the one in resources/prompts/.
std::string rolePrompt(Role role, const Settings& settings);

struct WorkerRequest {
    Request request;
    bool questionCut = false;          ///< The model's context window cannot hold the newest request whole.
    std::vector<std::string> warnings; ///< For the run: what this worker does not get to see of that request.
};

/// What one worker is asked: its instructions, and the conversation as one user message that fits the
/// model's context window. It has no tools. `view` is the request of a WorkerView.
WorkerRequest workerRequest(Role role, const Request& view, const ModelInfo& model, const Settings& settings);

/// A context window in which a worker with this role prompt sees the newest request whole, and has room to answer.
std::int64_t windowForQuestion(const Request& view, std::string_view rolePrompt, const Settings& settings);

} // namespace fusion
