#pragma once

#include "core/budget/budget_status.h"
#include "core/gateway/link/call.h"
#include "core/runs/run_summary.h"

// Starting, steering and reading runs.
namespace fusion::calls {

/// Starts a run as a client would, and gives its id. `client` names the asker in the record.
inline constexpr Call<std::string(std::string text, std::string model, std::string client)> ask{"ask"};
/// Starts a turn of the ask box's conversation, from a body of Chat Completions. Its events carry the id.
inline constexpr Call<Result<void>(std::string conversationId, std::string body)> converse{"converse"};
/// Sends a saved run's request again, under today's settings, and gives the new run's id.
inline constexpr Call<Result<std::string>(std::string runId)> runAgain{"run_again"};
inline constexpr Call<void(std::string runId)> cancel{"cancel"};
/// Ends the panel with what the workers have written so far.
inline constexpr Call<void(std::string runId)> judgeNow{"judge_now"};
inline constexpr Call<void(bool paused)> setPaused{"set_paused"};
inline constexpr Call<void(std::optional<std::string> route)> setRouteOverride{"set_route_override"};
/// Adds the scripted models, as --demo does.
inline constexpr Call<void()> startDemo{"start_demo"};

inline constexpr Call<std::vector<TurnSummary>(RunQuery query)> turns{"turns"};
/// The runs of a turn after its first, oldest first.
inline constexpr Call<std::vector<RunSummary>(std::string turnId)> steps{"steps"};
inline constexpr Call<Result<Run>(std::string runId)> run{"run"};
/// Without its secrets, for an export.
inline constexpr Call<Run(Run run)> masked{"masked"};
/// The client's body. It is kept for human turns and failures.
inline constexpr Call<Result<std::string>(std::string runId)> requestBody{"request_body"};

inline constexpr Call<std::vector<UsageRow>(int days)> usage{"usage"};
inline constexpr Call<ReviewCount(int days)> reviews{"reviews"};
inline constexpr Call<void()> raiseLimitsForToday{"raise_limits_for_today"};

} // namespace fusion::calls
