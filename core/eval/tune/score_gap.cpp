#include "core/eval/tune/score_gap.h"

#include "core/eval/statistics.h"

#include <cmath>

namespace fusion {
namespace {

constexpr double oneSided = 1.645;
constexpr double twoSided = 1.96;
constexpr double fourInFive = 0.842;

double adjustedGain(const ScoreGap& gap) {
    return (gap.fixed - gap.broken) / (gap.tasks + 2.0);
}

double varianceOfTask(const ScoreGap& gap) {
    return (gap.fixed + gap.broken + 2) / (gap.tasks + 2.0) - std::pow(adjustedGain(gap), 2);
}

double reachOf(const ScoreGap& gap) {
    return oneSided * std::sqrt(varianceOfTask(gap) / (gap.tasks + 2));
}

} // namespace

ScoreGap ScoreGap::between(const Showing& one, const Showing& other) {
    ScoreGap gap{one.tasks()};
    for (std::size_t task = 0; task < one.right.size(); ++task) {
        gap.fixed += one.right[task] > other.right[task] ? 1 : 0;
        gap.broken += one.right[task] < other.right[task] ? 1 : 0;
    }
    return gap;
}

double ScoreGap::leastGain() const {
    return adjustedGain(*this) - reachOf(*this);
}

double ScoreGap::mostGain() const {
    return adjustedGain(*this) + reachOf(*this);
}

bool ScoreGap::isClearGain() const {
    return fixed > broken && exactSignTest(fixed, broken) < significanceLevel;
}

std::optional<double> ScoreGap::tasksToShowGain() const {
    if (mostGain() < smallestGain)
        return std::nullopt;
    return varianceOfTask(*this) * std::pow((twoSided + fourInFive) / std::max(gain(), smallestGain), 2);
}

std::optional<double> ScoreGap::tasksToShowAsGood() const {
    if (mostGain() < -tolerableLoss / 2)
        return std::nullopt;
    return varianceOfTask(*this) *
           std::pow((oneSided + fourInFive) / std::max(gain() + tolerableLoss, tolerableLoss / 2), 2);
}

} // namespace fusion
