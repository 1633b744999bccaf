#pragma once

#include "core/budget/budget.h"
#include "core/fusion/seating/seating.h"

namespace fusion {

/// A call for each seat, whether or not the strategy will come to make it.
std::vector<PlannedCall> plannedCalls(const Seating& seating, const RunContext& context, const Request& request);

/// Why a panel may not meet now: the budget is past its mark, or cannot pay these calls as a whole.
std::optional<std::string> budgetObstacle(const RunContext& context, const std::vector<PlannedCall>& calls);

} // namespace fusion
