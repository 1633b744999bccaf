#include "core/eval/trial_runs.h"

#include "core/eval/trial_cost.h"
#include "core/fusion/routing/router.h"
#include "core/runs/run.h"
#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {
namespace {

TrialOutcome outcomeOf(const Run& run) {
    TrialOutcome outcome{.runId = run.id,
                         .answer = run.answer,
                         .dollars = run.cost().dollars,
                         .unpricedCalls = run.cost().unpricedCalls,
                         .latency = run.duration};
    for (const auto& [role, seat] : run.seats)
        outcome.calls += static_cast<int>(seat.attempts.size());
    if (run.error) {
        outcome.reason = run.error->message;
        outcome.limited = run.error->kind == ErrorKind::LimitReached;
    } else if (!run.downgradeReason.empty()) {
        outcome.ending = TrialEnding::Downgraded;
        outcome.reason = run.downgradeReason;
    } else if (run.degraded) {
        outcome.ending = TrialEnding::Degraded;
        outcome.reason = joined(run.warnings, " ");
    } else {
        outcome.ending = TrialEnding::Answered;
        outcome.fused = run.workersMet();
    }
    return outcome;
}

std::int64_t longestOutput(const Run& run) {
    std::int64_t longest = 0;
    for (const auto& [role, seat] : run.seats) {
        for (const Attempt& attempt : seat.attempts)
            longest = std::max(longest, attempt.usage.output);
    }
    return longest;
}

} // namespace

SettingsVersion settingsForTrial(const Settings& today, const Settings& version, const Contestant& contestant) {
    Settings settings = today;
    const auto ways = [](auto& of) {
        return std::tie(of.version, of.aliases, of.router, of.assigner, of.roles, of.panels, of.fast, of.critical,
                        of.panel, of.judge);
    };
    ways(settings) = ways(version);
    // Who may see the user's text is never decided by the past.
    settings.assigner.include = today.assigner.include;
    settings.assigner.exclude = today.assigner.exclude;
    if (!contestant.allSeats.empty()) {
        for (auto& [role, chosen] : settings.roles)
            chosen.models = {contestant.allSeats};
        for (PanelSpec& panel : settings.panels)
            std::ranges::replace(panel.workers, std::string(autoSeat), contestant.allSeats);
        changePins(settings, [&](const std::string&) { return contestant.allSeats; });
    }
    return std::make_shared<const Settings>(std::move(settings));
}

Result<TrialForecast> forecastTrials(Dispatcher& dispatcher, const SettingsVersion& settings,
                                     const json::value& document, const Contestant& contestant,
                                     const std::vector<std::string>& prompts) {
    TrialForecast forecast{.settingsVersion = settings->version};
    // Seating takes far longer than routing, and prompts that are routed alike are seated alike.
    std::map<std::string, RunPlan> plans;
    bool direct = false;
    for (const std::string& prompt : prompts) {
        const std::string route = routeText(prompt, *settings).route;
        if (!plans.contains(route)) {
            Result<RunPlan> plan = dispatcher.preview(prompt, contestant.model, settings);
            if (!plan || !plan->seating)
                return std::unexpected(plan ? plan->seating.error() : plan.error());
            direct = plan->routed.route == route::direct;
            for (const auto& [seat, model] : plan->seating->all())
                forecast.models.emplace(seat.name, model.name);
            plans.emplace(route, std::move(*plan));
        }
        forecast.estimates.push_back(estimateOfTrial(plans.at(route), prompt, *settings));
    }
    json::array shaping{json::value(contestant.model), json::value(contestant.allSeats)};
    if (direct)
        shaping = json::array(1, toJson(forecast.models));
    else
        for (const char* section : {"aliases", "router", "assigner", "roles", "routes", "panel", "judge"})
            shaping.push_back(member(document, section));
    if (const json::value& panels = member(document, "panels"); !direct && !panels.is_null())
        shaping.push_back(panels);
    forecast.fingerprint = digestOf(shaping);
    return forecast;
}

Submission trialSubmission(Dispatcher& dispatcher, SettingsVersion settings, const TrialRequest& request) {
    std::optional<int> longest;
    if (request.maxDollars) {
        if (const auto plan = dispatcher.preview(request.prompt, request.contestant.model, settings);
            plan && plan->seating)
            longest = tokensWithin(*request.maxDollars, *plan, request.system + request.prompt, *settings);
    }
    if (longest) {
        Settings shortened = *settings;
        shortened.panel.maxTokens = std::min(shortened.panel.maxTokens, *longest);
        settings = std::make_shared<const Settings>(std::move(shortened));
    }
    // With no system prompt a judge would answer in its own sections, and fail a task that asks for one word.
    const std::string system(
        trimmed(request.system.empty() ? resourceText("prompts/trial_system.md") : request.system));
    const json::object body{{"model", request.contestant.model},
                            {"messages", json::array{json::object{{"role", "system"}, {"content", system}},
                                                     json::object{{"role", "user"}, {"content", request.prompt}}}},
                            {"stream", true}};
    Submission submission{
        {.model = request.contestant.model,
         .messages = {textMessage(Speaker::System, system), textMessage(Speaker::User, request.prompt)},
         .stream = true},
        writeJson(body),
        "evaluation",
        settings};
    submission.request.maxTokens = longest;
    return submission;
}

void followRun(Pipeline& pipeline, QObject& context, std::function<void(const Run&, const Result<Reply>&)> done) {
    const auto run = std::make_shared<Run>();
    QObject::connect(&pipeline, &Pipeline::happened, &context, [run](const RunEvent& event) { run->apply(event); });
    QObject::connect(&pipeline, &Pipeline::finished, &context,
                     [run, done = std::move(done)](const Result<Reply>& reply) { done(*run, reply); });
}

void followTrial(Pipeline& pipeline, QObject& context, std::optional<std::int64_t> maxTokens,
                 std::function<void(TrialOutcome)> done) {
    followRun(pipeline, context, [maxTokens, done = std::move(done)](const Run& run, const Result<Reply>& reply) {
        TrialOutcome outcome = outcomeOf(run);
        if (maxTokens && ((reply && reply->stopReason == StopReason::Length) || longestOutput(run) >= *maxTokens)) {
            outcome.ending = TrialEnding::Failed;
            outcome.limited = true;
            outcome.reason = Text::tr("An answer was cut off at the spending cap, and is not graded.");
        }
        done(std::move(outcome));
    });
}

} // namespace fusion
