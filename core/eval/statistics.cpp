#include "core/eval/statistics.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace fusion {
namespace {

double binomialChance(int hits, int trials, double chance) {
    if (chance <= 0 || chance >= 1)
        return hits == (chance <= 0 ? 0 : trials) ? 1 : 0;
    return std::exp(std::lgamma(trials + 1) - std::lgamma(hits + 1) - std::lgamma(trials - hits + 1) +
                    hits * std::log(chance) + (trials - hits) * std::log1p(-chance));
}

/// How often the test finds a true gain, when two arms differ on the share `discord` of the tasks.
double powerOfSignTest(int tasks, double gain, double discord, double level) {
    double power = 0;
    for (int differing = 1; differing <= tasks; ++differing) {
        const double weight = binomialChance(differing, tasks, discord);
        double byChance = 0;
        for (int broken = 0; weight > 1e-6; ++broken) {
            byChance += 2 * binomialChance(broken, differing, 0.5);
            if (byChance >= level)
                break;
            power += weight * binomialChance(broken, differing, (discord - gain) / 2 / discord);
        }
    }
    return power;
}

} // namespace

Interval wilsonInterval(int successes, int trials) {
    if (trials == 0)
        return {};
    constexpr double z = 1.959963984540054;
    const double centre = successes + z * z / 2;
    const double reach = z * std::sqrt(static_cast<double>(successes) * (trials - successes) / trials + z * z / 4);
    const double scale = trials + z * z;
    return {successes == 0 ? 0 : (centre - reach) / scale, successes == trials ? 1 : (centre + reach) / scale};
}

double exactSignTest(int oneWay, int otherWay) {
    const int total = oneWay + otherWay;
    // In logarithms, because a half to the power of some thousands is zero in a double.
    double logTerm = -total * std::numbers::ln2;
    double tail = 0;
    for (int count = 0; count <= std::min(oneWay, otherWay); ++count) {
        tail += std::exp(logTerm);
        logTerm += std::log(total - count) - std::log(count + 1);
    }
    return std::min(1.0, 2 * tail);
}

std::vector<double> holmAdjusted(const std::vector<double>& pValues) {
    std::vector<std::size_t> order(pValues.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t index) { return pValues[index]; });
    std::vector<double> adjusted(pValues.size());
    double highest = 0;
    for (auto remaining = static_cast<double>(pValues.size()); const std::size_t index : order) {
        highest = std::clamp(pValues[index] * remaining--, highest, 1.0);
        adjusted[index] = highest;
    }
    return adjusted;
}

std::optional<int> detectableGain(int tasks, int pairs) {
    constexpr double usualDiscord = 0.2;
    for (int points = 1; points <= 100; ++points) {
        const double gain = points / 100.0;
        if (powerOfSignTest(tasks, gain, std::max(usualDiscord, gain), significanceLevel / pairs) >= 0.8)
            return points;
    }
    return std::nullopt;
}

} // namespace fusion
