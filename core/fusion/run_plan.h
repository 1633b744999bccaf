#pragma once

#include "core/budget/budget.h"
#include "core/fusion/memory/conversation.h"
#include "core/fusion/seating/seating.h"

namespace fusion {

/// What the router, the budget and the assigner have decided, before any model is called.
struct RunPlan {
    event::Routed routed;
    const PanelSpec* panel = nullptr; ///< Whose strategy runs. It belongs to the run's settings.
    std::string turnRoute;            ///< That of the human turn, before any downgrade.
    bool singleByName = false;
    bool allowsCheckpoints = false;
    Result<Seating> seating;
    /// How many tokens of advice the judge's context window has room for, if that is known.
    std::optional<std::int64_t> adviceRoom;
    std::vector<PlannedCall> calls; ///< What its panel reserves.
    Budget::Reservation reservation;
    TimeLimits limits;
};

/// Where a request stands. A limit of a few tokens is no sign of a probe when a vote is asked for a letter.
Turn turnOf(const Request& request, const Settings& settings);

/// Routes a request, checks the budget, seats the models, and checks the size before a panel is paid.
Result<RunPlan> planRun(RunContext& context, const Request& request, const Turn& turn,
                        const Conversation& conversation);

/// Tells the run of the route and the seats.
void reportPlan(const RunContext& context, RunPlan& plan);

/// Readies a round of workers: seats those of a checkpoint beside the acting model, and reserves the panel's calls.
/// It is false if the budget or the conversation's size forbids the round.
bool conveneWorkers(RunContext& context, const Request& request, RunPlan& plan, const AskWorkers& step);

/// Whether planning has to know the providers' model lists.
bool needsModelLists(std::string_view requestedModel, const Settings& settings);

} // namespace fusion
