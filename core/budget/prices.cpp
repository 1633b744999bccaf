#include "core/budget/prices.h"

namespace fusion {

Cost costOf(const Usage& usage, const std::optional<Price>& price, const Price& assumed) {
    if (usage.reportedCost && *usage.reportedCost >= 0)
        return {.dollars = *usage.reportedCost};
    if (usage.total() == 0)
        return {};
    // Anthropic's models, which are the ones that report cache writes, charge a quarter more for them.
    constexpr double cacheWriteFactor = 1.25;
    constexpr double tokensPerPrice = 1e6;
    const Price& base = price ? *price : assumed;
    const Price* tier = &base;
    for (const Price& next : base.tiers)
        tier = usage.input > next.above && next.above > tier->above ? &next : tier;
    const Price& rate = *tier;
    const auto fresh = std::max<std::int64_t>(usage.input - usage.cachedInput - usage.cacheWrite, 0);
    return {.dollars = (static_cast<double>(fresh) * rate.input +
                        static_cast<double>(usage.cachedInput) * rate.cachedInput.value_or(rate.input) +
                        static_cast<double>(usage.cacheWrite) * rate.input * cacheWriteFactor +
                        static_cast<double>(usage.output) * rate.output) /
                       tokensPerPrice,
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
    return {.input = size.input, .output = std::max<std::int64_t>(std::min(asked, possible), 0), .estimated = true};
}

} // namespace fusion
