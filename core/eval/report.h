#pragma once

#include "core/eval/results.h"
#include "core/eval/statistics.h"

// What an evaluation's results come to.
namespace fusion {

struct ArmScore {
    std::map<Mark, int> marks;
    int graded = 0;
    int correct = 0;
    Interval interval;
    // These three are over the graded answers.
    int fused = 0;
    int calls = 0;
    Cost cost;
    std::optional<Milliseconds> medianLatency;

    std::optional<double> score() const;
    /// None if no answer is correct.
    std::optional<double> costPerCorrect() const;
};

/// How the first arm fares against the second.
struct PairScore {
    std::size_t first = 0;
    std::size_t second = 0;
    int tasks = 0;
    int fixed = 0;  ///< Only the first got these right, or was preferred.
    int broken = 0; ///< Only the second.
    double p = 1;
    double adjustedP = 1;

    /// None when there is no clear difference.
    std::optional<std::size_t> better() const;
};

struct Report {
    std::vector<ArmScore> arms;
    std::vector<PairScore> pairs;       ///< Over the tasks that were graded for both.
    std::vector<PairScore> preferences; ///< From the blind, model-graded comparisons.
    int modelGradedTasks = 0;
};

Report reportOn(const Results& results);

json::value reportToJson(const Results& graded);

} // namespace fusion
