#pragma once

#include <optional>
#include <vector>

namespace fusion {

constexpr double significanceLevel = 0.05;

struct Interval {
    double low = 0;
    double high = 1;
};

/// Wilson's 95% interval for a share.
Interval wilsonInterval(int successes, int trials);

/// The chance of a split at least this uneven, either way, if both sides were equally likely. On the tasks
/// that only one of two arms got right, this is McNemar's exact test.
double exactSignTest(int oneWay, int otherWay);

/// Holm's correction, so that comparing many pairs does not find a difference by chance.
std::vector<double> holmAdjusted(const std::vector<double>& pValues);

/// The smallest gain, in points, that McNemar's test finds four times in five when this many pairs are compared.
/// It assumes that two arms differ on a fifth of the tasks, or on as many as the gain takes.
std::optional<int> detectableGain(int tasks, int pairs);

} // namespace fusion
