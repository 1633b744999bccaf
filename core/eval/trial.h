#pragma once

#include "core/chat/usage.h"
#include "core/config/panels.h"
#include "core/text/json_fields.h"
#include "core/time/clock.h"

#include <map>

// What an evaluation and the gateway say to each other, on the admin routes for trials. An evaluation is the
// gateway's client, so that no HTTP request can make the gateway run a grader's command.
namespace fusion {

/// Who is to answer.
struct Contestant {
    std::string model;
    std::int64_t settingsVersion = 0; ///< Zero for today's.
    std::string allSeats;             ///< A model that takes every seat, if one does.
};

struct TrialRequest {
    Contestant contestant;
    std::string system;
    std::string prompt;
    std::optional<double> maxDollars; ///< Answers are cut off where the run would cost more.
};

enum class TrialEnding { Failed, Answered, Downgraded, Degraded };
constexpr auto enumNames(TrialEnding) {
    return std::to_array<std::string_view>({"failed", "answered", "downgraded", "degraded"});
}

struct TrialOutcome {
    std::string runId;
    TrialEnding ending = TrialEnding::Failed;
    bool fused = false;
    std::string answer;
    std::string reason;   ///< For any other ending than an answer.
    bool limited = false; ///< It failed because of the gateway's budget, or was cut off at `maxDollars`.
    int calls = 0;
    double dollars = 0;
    int unpricedCalls = 0;
    Milliseconds latency{};

    Cost cost() const { return {dollars, unpricedCalls}; }
};

struct Estimate {
    int calls = 0;
    double dollars = 0;
    int unpricedCalls = 0;
    double mostDollars = 0; ///< Of one run whose models write all that they may. It is not added up.

    Estimate& operator+=(const Estimate& other) {
        calls += other.calls;
        dollars += other.dollars;
        unpricedCalls += other.unpricedCalls;
        return *this;
    }
};

/// What would happen if a contestant were given some prompts.
struct TrialForecast {
    std::int64_t settingsVersion = 0;
    std::string fingerprint; ///< It differs whenever the settings that shape an answer do.
    std::map<std::string, std::string> models;
    std::vector<Estimate> estimates; ///< For each prompt.
};

void jsonFields(const Contestant*, auto field) {
    field("model", &Contestant::model);
    field("settings_version", &Contestant::settingsVersion);
    field("all_seats", &Contestant::allSeats);
}

void jsonFields(const TrialRequest*, auto field) {
    field("contestant", &TrialRequest::contestant);
    field("system", &TrialRequest::system);
    field("prompt", &TrialRequest::prompt);
    field("max_usd", &TrialRequest::maxDollars);
}

void jsonFields(const TrialOutcome*, auto field) {
    field("run_id", &TrialOutcome::runId);
    field("ending", &TrialOutcome::ending);
    field("fused", &TrialOutcome::fused);
    field("answer", &TrialOutcome::answer);
    field("reason", &TrialOutcome::reason);
    field("limited", &TrialOutcome::limited);
    field("calls", &TrialOutcome::calls);
    field("usd", &TrialOutcome::dollars);
    field("unpriced_calls", &TrialOutcome::unpricedCalls);
    field("latency_ms", &TrialOutcome::latency);
}

void jsonFields(const Estimate*, auto field) {
    field("calls", &Estimate::calls);
    field("usd", &Estimate::dollars);
    field("unpriced_calls", &Estimate::unpricedCalls);
    field("most_usd", &Estimate::mostDollars);
}

void jsonFields(const TrialForecast*, auto field) {
    field("settings_version", &TrialForecast::settingsVersion);
    field("fingerprint", &TrialForecast::fingerprint);
    field("models", &TrialForecast::models);
    field("estimates", &TrialForecast::estimates);
}

/// A short name for any JSON, the same whenever the JSON is.
std::string digestOf(const json::value& value);

} // namespace fusion
