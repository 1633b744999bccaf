#include "core/eval/trial_cost.h"

#include "core/budget/prices.h"
#include "core/chat/tokens.h"

#include <ranges>

namespace fusion {
namespace {

constexpr std::int64_t assumedInstructions = 400;

/// If every model writes all that it may.
double mostDollars(const RunPlan& plan, std::int64_t question, const Settings& settings, std::optional<int> limit) {
    const std::int64_t advice = std::min(settings.panel.maxTokens, limit.value_or(settings.panel.maxTokens));
    const bool panel = !plan.seating->workers.empty();
    double dollars = 0;
    const auto call = [&](const ModelInfo& model, std::int64_t read, std::optional<std::int64_t> written) {
        const Usage usage = mostUsage(model, {question + question / 2 + assumedInstructions + read, written});
        dollars += isFree(model) ? 0 : costOf(usage, model.price, settings.budget.unknownPrice).dollars;
        return usage.output;
    };
    const std::optional<SeatedModel>& acting = plan.seating->acting;
    const std::int64_t draft =
        panel && acting && plan.panel && plan.panel->strategy.name == "review" ? call(acting->model, 0, limit) : 0;
    std::int64_t shown = draft;
    for (const auto& [seat, model] : plan.seating->workers)
        shown += call(model, draft, seat.answers ? std::optional<std::int64_t>(limit) : advice);
    if (acting)
        call(acting->model, shown, limit.transform([&](int most) { return most + (panel ? advice : 0); }));
    return dollars;
}

} // namespace

Estimate estimateOfTrial(const RunPlan& plan, std::string_view prompt, const Settings& settings) {
    constexpr std::int64_t assumedAnswer = 600;
    const std::int64_t question = estimateTokens(prompt);
    const std::int64_t workers = std::ssize(plan.seating->workers);
    Estimate estimate{.mostDollars = mostDollars(plan, question, settings, std::nullopt)};
    for (const auto& [seat, model] : plan.seating->all()) {
        Usage usage{.input = question + (workers > 0 ? assumedInstructions : 0), .output = assumedAnswer};
        if (workers > 0 && !seat.worker) {
            usage.input += assumedAnswer * workers;
            usage.output += assumedAnswer / 2;
        }
        const Cost cost = costOf(usage, model.price, settings.budget.unknownPrice);
        estimate += {1, cost.dollars, cost.unpricedCalls};
    }
    return estimate;
}

std::optional<int> tokensWithin(double dollars, const RunPlan& plan, std::string_view prompt,
                                const Settings& settings) {
    const std::int64_t question = estimateTokens(prompt);
    if (mostDollars(plan, question, settings, std::nullopt) <= dollars)
        return std::nullopt;
    // Providers refuse less than the first.
    const auto limits = std::views::iota(16, 1'000'000);
    const auto tooLong = std::ranges::partition_point(
        limits, [&](int limit) { return mostDollars(plan, question, settings, limit) <= dollars; });
    return tooLong == limits.begin() ? limits.front() : *std::ranges::prev(tooLong);
}

} // namespace fusion
