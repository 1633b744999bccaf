#pragma once

#include "core/config/secrets/redactor.h"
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
    Redactor redactor; ///< It knows the secrets in the tasks.
};

/// As a report shows them.
inline Results maskedResults(Results results) {
    for (std::size_t row = 0; row < results.cells.size(); ++row) {
        std::vector<std::string*> texts{&results.tasks[row].id, &results.tasks[row].prompt,
                                        &results.tasks[row].expected};
        for (Cell& cell : results.cells[row])
            texts.insert(texts.end(), {&cell.outcome.answer, &cell.outcome.reason, &cell.note});
        results.redactor.maskTogether(texts);
    }
    return results;
}

} // namespace fusion
