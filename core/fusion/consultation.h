#pragma once

#include "core/fusion/run_plan.h"

// A consultation is a run of a panel's workers alone. The agent that asked gets all of their answers, and is the judge.
namespace fusion {

/// The request's first part is the question, which no client's marker can make a side job of.
Turn consultationTurn(const Request& request);

/// Seats the workers of the panel that the request names, whatever its strategy, as advisers. Where a panel would give
/// way to one model, as at the budget's mark, this fails: the agent is that one model already.
Result<RunPlan> planConsultation(RunContext& context, const Request& request);

/// One round, of advice or of reviews, and then the answers under their roles as one text.
Step consultationStep(RoundKind kind, std::span<const RoundResult> rounds);

} // namespace fusion
