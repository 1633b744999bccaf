#pragma once

#include "core/eval/comparison.h"
#include "core/gateway/link/call.h"
#include "core/runs/run.h"

// Comparisons. An evaluation needs no call: it is a client of the admin routes.
namespace fusion::calls {

/// Sends the run's request to its judge's model alone.
inline constexpr Call<Result<TrialOutcome>(Run fused)> askJudgeAlone{"ask_judge_alone"};
/// Gives both answers at once.
inline constexpr Call<Result<BlindAnswers>(std::string question, std::string panel)> askBlind{"ask_blind"};

} // namespace fusion::calls
