#pragma once

#include "core/budget/budget.h"
#include "core/fusion/memory/conversation.h"
#include "core/fusion/seating/seating.h"

namespace fusion {

/// What the router, the budget and the assigner have decided, before any model is called.
struct RunPlan {
    event::Routed routed;
    bool singleByName = false;
    Result<Seating> seating;
    /// How many tokens of advice the judge's context window has room for, if that is known.
    std::optional<std::int64_t> adviceRoom;
    std::vector<PlannedCall> calls; ///< What its panel reserves.

    /// Whether the client left it to the gateway who answers, which a checkpoint needs.
    bool mayHavePanel() const { return !singleByName && routed.route != Route::Direct; }
};

/// Routes a request, checks the budget, seats the models, and checks the size before a panel is paid.
/// `routeOverride` replaces the router for fusion-auto.
Result<RunPlan> planRun(const RunContext& context, const Request& request, const Turn& turn,
                        const Conversation& conversation, std::optional<Route> routeOverride);

/// The same for a checkpoint, at which the plan's acting model keeps its seat.
RunPlan planCheckpoint(const RunContext& context, const Request& request, const RunPlan& step,
                       const Checkpoint& checkpoint);

constexpr std::chrono::seconds longestWaitForLists{15};

/// Whether planning has to know the providers' model lists.
bool needsModelLists(std::string_view requestedModel, const Settings& settings);

} // namespace fusion
