#pragma once

#include "core/eval/tune/score_gap.h"

// The best of hundreds of panels looks better than it is, on the tasks that made it the best. So one half of the
// tasks picks a few finalists, and only the other half is reported and decides among them.
namespace fusion {

enum class Claim { None, Better, Cheaper };
constexpr auto enumNames(Claim) {
    return std::to_array<std::string_view>({"best_model", "better", "cheaper"});
}

struct Finalist {
    Lineup lineup;
    Showing choosing;
    Showing reported;
    ScoreGap gap; ///< Against the best model, on the reported tasks.
};

/// A claim that the tasks neither bear out nor refute.
struct OpenClaim {
    std::size_t finalist = 0;
    Claim claim = Claim::None;
    int moreTasks = 0;
};

struct Tuning {
    std::vector<std::string> models;
    int panelsTried = 0;
    /// Every model, with the best on the choosing half first, and then the panels that were picked.
    std::vector<Finalist> finalists;
    std::size_t recommended = 0;
    Claim claim = Claim::None;
    std::vector<OpenClaim> open; ///< The soonest settled first.
    std::vector<std::string> warnings;
};

/// The halves depend on the prompts and the seed, and not on the order of tasks or models.
Result<Tuning> tune(AnswerSheet sheet, unsigned seed = 0);

} // namespace fusion
