#pragma once

#include "core/eval/trial.h"
#include "core/fusion/run_plan.h"

// What a trial will cost, and how to hold it to a sum. The plan must have its seating.
namespace fusion {

Estimate estimateOfTrial(const RunPlan& plan, std::string_view prompt, const Settings& settings);

/// The longest answer, in tokens, with which no call of the run can take it past the sum. None if no answer can.
std::optional<int> tokensWithin(double dollars, const RunPlan& plan, std::string_view prompt, const Settings& settings);

} // namespace fusion
