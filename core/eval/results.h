#pragma once

#include "core/eval/arms.h"
#include "core/eval/graders.h"
#include "core/eval/model_grading.h"

namespace fusion {

enum class Mark { Pending, Correct, Wrong, Ungraded, Downgraded, Degraded, Failed };
constexpr auto enumNames(Mark) {
    return std::to_array<std::string_view>(
        {"pending", "correct", "wrong", "ungraded", "downgraded", "degraded", "failed"});
}

/// One arm's try at one task.
struct Cell {
    Mark mark = Mark::Pending;
    TrialOutcome outcome;
    std::string note;

    /// Only these count in a score. A downgraded or degraded answer is not the arm's own.
    bool isGraded() const { return mark == Mark::Correct || mark == Mark::Wrong; }
};

/// A model's blind choice between two arms' answers to a task with a rubric.
struct Duel {
    std::size_t first = 0;
    std::size_t second = 0;
    Preference preference = Preference::Neither;
};

/// An evaluation as far as it has come.
struct Results {
    QString file;
    std::vector<Task> tasks;
    ResolvedArms resolved;
    std::vector<std::vector<Cell>> cells; ///< By task, and then by arm.
    std::vector<Duel> duels;
};

} // namespace fusion
