#pragma once

#include "core/budget/budget.h"
#include "core/fusion/seating/seating.h"
#include "core/fusion/strategies/strategy.h"

namespace fusion {

/// Advisers are planned with their judge, without whom they are paid in vain. A round of a vote or a cascade is of use
/// by itself, so its calls are only those of `round`.
std::vector<PlannedCall> plannedCalls(const Seating& seating, const AskWorkers& round, const RunContext& context,
                                      const Request& request);

/// Why a panel may not meet now: the budget is past its mark, or cannot pay these calls as a whole.
std::optional<std::string> budgetObstacle(const RunContext& context, const std::vector<PlannedCall>& calls);

} // namespace fusion
