#pragma once

#include "core/chat/request.h"

// Requests that a program made for its own ends. Their marks are in resources/client_markers.json.
namespace fusion {

struct SideJob {
    std::string name;
    bool cheap = false; ///< The single model does it, not the conversation's acting model.
};

std::optional<SideJob> findSideJob(const Request& request);

/// Whether a client asks for this model name only in a side job.
bool isSideJobModel(std::string_view name);
/// Whether the name is that of a model below its maker's best.
bool namesLesserTier(std::string_view name);

} // namespace fusion
