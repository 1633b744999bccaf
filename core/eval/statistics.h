#pragma once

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

} // namespace fusion
