#pragma once

#include "core/eval/tune/replay.h"

namespace fusion {

/// The most that a cheaper way may lose, in the worst case that the tasks leave open.
constexpr double tolerableLoss = 0.05;
/// More tasks are not asked for to find a smaller gain.
constexpr double smallestGain = 0.02;

/// One showing against another, on the same tasks.
struct ScoreGap {
    int tasks = 0;
    int fixed = 0;
    int broken = 0;

    static ScoreGap between(const Showing& one, const Showing& other);

    double gain() const { return static_cast<double>(fixed - broken) / tasks; }
    /// One-sided 95% bounds on the gain, by Bonett and Price's adjusted Wald method.
    double leastGain() const;
    double mostGain() const;
    /// By McNemar's exact test.
    bool isClearGain() const;
    bool isAboutAsGood() const { return gain() >= -tolerableLoss / 2 && leastGain() > -tolerableLoss; }

    /// How many tasks would show it, four times in five. None if these tasks already speak against it.
    std::optional<double> tasksToShowGain() const;
    std::optional<double> tasksToShowAsGood() const;
};

} // namespace fusion
