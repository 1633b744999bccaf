#pragma once

#include "core/runs/run_summary.h"

#include <QCoreApplication>

namespace fusion {

/// One line of a transcript. What folds out beneath it is in the runs that it names.
struct TranscriptLine {
    enum class Kind { Question, Panel, Remark, Call, Failure, Writing, Answer };

    Kind kind = Kind::Call;
    std::string runId;
    int call = 0;            ///< Which of that run's tool calls.
    std::string resultRunId; ///< The run whose request brought the call's result, once one has.
    int step = 1;
    QString text;
    QString sideJob;
    ToolAction action = ToolAction::Other;
    int added = 0;
    int removed = 0;
    bool edits = false;
    bool failed = false;
    bool open = false; ///< Whether it is folded out until the user says otherwise.

    bool isSameLine(const TranscriptLine& other) const {
        return kind == other.kind && call == other.call && runId == other.runId;
    }
    bool operator==(const TranscriptLine&) const = default;
};

enum class TranscriptPart { Whole, Changes, Failures, Panel };

/// Tells a turn from the outlines of its runs.
class TurnTranscript {
    Q_DECLARE_TR_FUNCTIONS(fusion::TurnTranscript)

public:
    static std::vector<TranscriptLine> linesOf(const std::vector<RunSummary>& runs);
    static bool isIn(const TranscriptLine& line, TranscriptPart part);

private:
    static void addEnding(std::vector<TranscriptLine>& lines, const RunSummary& run, TranscriptLine line,
                          int& attempts);
};

} // namespace fusion
