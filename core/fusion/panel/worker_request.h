#pragma once

#include "core/chat/request.h"
#include "core/runs/run_event.h"
#include "core/upstream/models/model_info.h"

namespace fusion {

/// What a worker is told before the conversation: its role's prompt, and the rules of its round.
std::string workerInstructions(const SeatSpec& seat, RoundKind round, const Request& view);

struct WorkerRequest {
    Request request;
    bool questionCut = false;          ///< The model's context window cannot hold the newest request whole.
    std::vector<std::string> warnings; ///< For the run: what this worker does not get to see of that request.
};

/// What one worker is asked: its instructions, and the conversation as one user message that fits the
/// model's context window. It has no tools. `view` is the request of a WorkerView.
WorkerRequest workerRequest(const SeatSpec& seat, std::string instructions, const Request& view, const ModelInfo& model,
                            const Settings& settings);

/// A context window in which a worker with these instructions sees the newest request whole, and has room to answer.
std::int64_t windowForQuestion(const Request& view, std::string_view instructions, const Settings& settings);

} // namespace fusion
