#include "core/eval/statistics.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace fusion {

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

} // namespace fusion
