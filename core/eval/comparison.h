#pragma once

#include "core/config/settings.h"
#include "core/eval/journal.h"
#include "core/eval/trial.h"
#include "core/runs/run.h"

#include <QFuture>

// A person's blind choice between a fused answer and the one that the judge's model gives alone.
namespace fusion {

class Dispatcher;
class RunHistory;

/// Whether the run is a question that a panel answered in words.
bool canBeCompared(const Run& run);

/// Sends the run's request to its judge's model, as a trial. For the gateway's thread.
QFuture<Result<TrialOutcome>> askJudgeAlone(Dispatcher& dispatcher, RunHistory& history,
                                            const SettingsVersion& settings, const Run& run);

struct BlindAnswers {
    Run fused;
    TrialOutcome alone;
};

/// Puts a new question to a panel, and then to its judge's model alone. For the gateway's thread.
QFuture<Result<BlindAnswers>> askBlind(Dispatcher& dispatcher, const SettingsVersion& settings,
                                       const std::string& question, const std::string& panel);

enum class Pick { Tie, Fusion, Alone };
constexpr auto enumNames(Pick) {
    return std::to_array<std::string_view>({"tie", "fusion", "alone"});
}

struct Tally {
    std::map<Pick, int> picks;
    int total = 0;
    /// What the panel cost beyond the model alone, on average, over the comparisons whose prices are known.
    std::optional<double> extraDollars;
    double p = 1;
};

/// Every pick so far, in the data folder.
Result<Journal> openPicks(const QString& dataFolder);
/// A second pick on the same run replaces the first.
Result<void> recordPick(Journal& picks, const Run& fused, const TrialOutcome& alone, Pick pick);
Tally tallyOf(const Journal& picks);

} // namespace fusion
