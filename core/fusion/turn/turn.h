#pragma once

#include "core/config/settings.h"
#include "core/fusion/turn/client_markers.h"
#include "core/fusion/turn/side_jobs.h"
#include "core/runs/run_event.h"

namespace fusion {

/// Where a request stands in its conversation.
struct Turn {
    RequestKind kind = RequestKind::HumanTurn;
    std::optional<SideJob> sideJob;
    std::string humanText; ///< What the router reads, newest first.
    std::string followUp;  ///< The newest of that text, if an answer came before it.
    ClientIds ids;
};

/// Classes a request as a human turn, a tool step or a side job.
Turn readTurn(const Request& request, RouterScope scope);

/// The results that came after the model's last reply.
std::vector<RecordedToolResult> newestToolResults(const Request& request);

/// What a person wrote in a user's message, if anything. An image with no words gives empty text.
std::optional<std::string> humanTextOf(const Message& message);

} // namespace fusion
