#include "core/eval/trial_runs.h"

#include "core/budget/prices.h"
#include "core/chat/tokens.h"
#include "core/fusion/routing/router.h"
#include "core/runs/run.h"
#include "core/text/strings.h"

namespace fusion {
namespace {

Estimate estimateFor(const Seating& seating, std::string_view prompt, const Price& assumedPrice) {
    constexpr std::int64_t assumedAnswer = 600;
    constexpr std::int64_t assumedInstructions = 400;
    const bool panel = !seating.workers.empty();
    Estimate estimate;
    for (const auto& [seat, model] : seating.all()) {
        Usage usage{.input = estimateTokens(prompt) + (panel ? assumedInstructions : 0), .output = assumedAnswer};
        if (panel && !seat.worker) {
            usage.input += assumedAnswer * std::ssize(seating.workers);
            usage.output += assumedAnswer / 2;
        }
        const Cost cost = costOf(usage, model.price, assumedPrice);
        estimate += {1, cost.dollars, cost.unpricedCalls};
    }
    return estimate;
}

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
    std::map<std::string, Seating> seatings;
    bool direct = false;
    for (const std::string& prompt : prompts) {
        const std::string route = routeText(prompt, *settings).route;
        if (!seatings.contains(route)) {
            Result<RunPlan> plan = dispatcher.preview(prompt, contestant.model, settings);
            if (!plan || !plan->seating)
                return std::unexpected(plan ? plan->seating.error() : plan.error());
            direct = plan->routed.route == route::direct;
            for (const auto& [seat, model] : plan->seating->all())
                forecast.models.emplace(seat.name, model.name);
            seatings.emplace(route, std::move(*plan->seating));
        }
        forecast.estimates.push_back(estimateFor(seatings.at(route), prompt, settings->budget.unknownPrice));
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

Submission trialSubmission(const SettingsVersion& settings, const TrialRequest& request) {
    // With no system prompt a judge would answer in its own sections, and fail a task that asks for one word.
    const std::string system(
        trimmed(request.system.empty() ? resourceText("prompts/trial_system.md") : request.system));
    const json::object body{{"model", request.contestant.model},
                            {"messages", json::array{json::object{{"role", "system"}, {"content", system}},
                                                     json::object{{"role", "user"}, {"content", request.prompt}}}},
                            {"stream", true}};
    return {{.model = request.contestant.model,
             .messages = {textMessage(Speaker::System, system), textMessage(Speaker::User, request.prompt)},
             .stream = true},
            writeJson(body),
            "evaluation",
            settings};
}

void followTrial(Pipeline& pipeline, QObject& context, std::function<void(TrialOutcome)> done) {
    QObject::connect(&pipeline, &Pipeline::happened, &context,
                     [done = std::move(done), run = Run()](const RunEvent& event) mutable {
                         run.apply(event);
                         if (event.as<event::Ended>())
                             done(outcomeOf(run));
                     });
}

} // namespace fusion
