#include "core/budget/prices.h"

namespace fusion {

namespace {

double serviceFactor(const Price& price, const std::string& tier) {
    static const std::map<std::string, double> usual{{"flex", 0.5}, {"priority", 2}, {"fast", 2}, {"ultrafast", 6}};
    for (const auto* factors : {&price.serviceTiers, &usual}) {
        if (const auto found = factors->find(tier); found != factors->end())
            return found->second;
    }
    return 1;
}

} // namespace

Cost costOf(const Usage& usage, const std::optional<Price>& price, const Price& assumed) {
    if (usage.reportedCost && *usage.reportedCost >= 0)
        return {.dollars = *usage.reportedCost};
    if (usage.total() == 0)
        return {};
    // Providers that report cache writes charge a quarter more for them, and double for those that last an hour.
    const auto forAnHour = std::min(usage.hourCacheWrite, usage.cacheWrite);
    const double written =
        static_cast<double>(usage.cacheWrite - forAnHour) * 1.25 + static_cast<double>(forAnHour) * 2;
    constexpr double tokensPerPrice = 1e6;
    const Price& base = price ? *price : assumed;
    const Price* tier = &base;
    for (const Price& next : base.tiers)
        tier = usage.input > next.above && next.above > tier->above ? &next : tier;
    const Price& rate = *tier;
    const auto fresh = std::max<std::int64_t>(usage.input - usage.cachedInput - usage.cacheWrite, 0);
    return {.dollars = (static_cast<double>(fresh) * rate.input +
                        static_cast<double>(usage.cachedInput) * rate.cachedInput.value_or(rate.input) +
                        written * rate.input + static_cast<double>(usage.output) * rate.output) *
                       serviceFactor(base, usage.serviceTier) / tokensPerPrice,
            .unpricedCalls = price ? 0 : 1};
}

bool isFree(const ModelInfo& model) {
    return model.local || (model.price && model.price->input == 0 && model.price->output == 0);
}

Usage mostUsage(const ModelInfo& model, const CallSize& size) {
    constexpr std::int64_t outputOfUnknownModel = 64'000;
    // Above any model's, so that a client's "no limit" figure neither overflows nor takes the whole budget.
    constexpr std::int64_t longestOutput = 1'000'000;
    const std::int64_t asked = size.maxOutput.value_or(model.maxOutput.value_or(outputOfUnknownModel));
    const std::int64_t possible = model.maxOutput.value_or(model.contextWindow.value_or(longestOutput));
    // A provider may serve a call at the standard tier, whichever was asked for.
    const bool dearer = !size.serviceTier.empty() && serviceFactor(model.price.value_or(Price()), size.serviceTier) > 1;
    return {.input = size.input,
            .output = std::max<std::int64_t>(std::min(asked, possible), 0),
            .estimated = true,
            .serviceTier = dearer ? size.serviceTier : std::string()};
}

} // namespace fusion
