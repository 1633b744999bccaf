#pragma once

#include "core/chat/reply.h"
#include "core/chat/request.h"
#include "core/config/settings.h"
#include "core/runs/decisions.h"

// The panel's second look inside a tool loop: when it is due, and what the workers and the acting model are told.
namespace fusion {

/// What a human turn has used of its two checkpoints.
struct CheckpointState {
    Route route = Route::Single; ///< As the router decided it for the turn, before any downgrade.
    std::string task;            ///< What the person asked, which a long history would push out of view.
    bool edited = false;
    bool reviewedFailures = false;
};

struct Checkpoint {
    RouteRule rule = RouteRule::BeforeEdit; ///< Or AfterFailures.
    Route route = Route::Critical;
    std::string task;
    std::string heldCalls; ///< The tool calls under review, as text.
};

/// Whether an edit that the acting model makes now would be held for review.
bool reviewsNextEdit(const CheckpointState& turn, const PanelSettings& settings);
bool holdsEdit(const Reply& reply);
Checkpoint checkpointBefore(const Reply& edit, const CheckpointState& turn);

/// The checkpoint that the newest tool results call for, if they do.
std::optional<Checkpoint> checkpointAfterFailures(const Request& request, const CheckpointState& turn,
                                                  const PanelSettings& settings);

/// The conversation, with the question that the workers are to answer at its end.
Request putToPanel(Request request, const Checkpoint& checkpoint);

/// Why the acting model is getting advice in mid-turn.
std::string occasionOf(const Checkpoint& checkpoint);

} // namespace fusion
