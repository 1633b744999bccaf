#pragma once

#include "core/eval/trial.h"
#include "core/fusion/dispatcher.h"
#include "core/runs/run.h"

// The gateway's side of a trial. All of it runs on the gateway's thread.
namespace fusion {

/// Today's settings with the ways of answering of a version: routing, seating, prompts and time limits.
/// Providers, keys and the budget stay today's.
SettingsVersion settingsForTrial(const Settings& today, const Settings& version, const Contestant& contestant);

/// `document` is that of the version. No model is called.
Result<TrialForecast> forecastTrials(Dispatcher& dispatcher, const SettingsVersion& settings,
                                     const json::value& document, const Contestant& contestant,
                                     const std::vector<std::string>& prompts);

/// The caller starts the pipeline.
Submission trialSubmission(Dispatcher& dispatcher, SettingsVersion settings, const TrialRequest& request);

/// Calls `done` when the run ends, unless the context has gone.
void followRun(Pipeline& pipeline, QObject& context, std::function<void(const Run&, const Result<Reply>&)> done);
/// The same with the run's outcome. `maxTokens` is that of its submission.
void followTrial(Pipeline& pipeline, QObject& context, std::optional<std::int64_t> maxTokens,
                 std::function<void(TrialOutcome)> done);

} // namespace fusion
