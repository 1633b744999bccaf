#pragma once

#include "core/runs/step_outline.h"

namespace fusion {

/// The `client` of the runs that an evaluation starts.
inline constexpr const char* evaluationClient = "evaluation";

/// A run as one line of a list.
struct RunSummary {
    std::string id;
    std::string turnId;
    RequestKind kind = RequestKind::HumanTurn;
    WallTime startedAt;
    Milliseconds duration{};
    RunStatus status = RunStatus::Running;
    std::string route = route::single;
    bool degraded = false;
    std::string title; ///< The start of the question; for a tool step, the tools called or the answer's start.
    std::string model; ///< The acting model.
    Usage usage;       ///< Only input, cachedInput and output.
    Cost cost;
    std::string project; ///< In the index, a run that names none has that of its turn or its conversation.
    std::string conversationId;
    std::string client;
    std::string keyName;
    std::string sideJob;
    StepOutline outline;

    bool operator==(const RunSummary&) const = default;
};

RunSummary summarise(const Run& run);

/// A turn's first run, with totals over that run and the steps after it.
struct TurnSummary {
    RunSummary first;
    int laterSteps = 0;
    Usage usage;
    Cost cost;
    RunStatus status = RunStatus::Succeeded; ///< Running while any step is, and else the worst of them.
    Milliseconds duration{};                 ///< To the end of its last step.
    int failedTools = 0;
    int panels = 0;       ///< The steps in which workers met.
    int changedEdits = 0; ///< Of those, the ones in which they had an edit changed.
    /// Of all their saved runs, whatever the query selects. Zero unless it asks for them.
    Cost conversationCost;
    Cost projectCost;

    /// Adds to the totals those of some of the turn's runs.
    TurnSummary& operator+=(const TurnSummary& part);
};

/// Of at least one run, oldest first.
TurnSummary summariseTurn(const std::vector<RunSummary>& runs);

/// Selects turns, newest first.
struct RunQuery {
    std::string text;                 ///< Words that must each be in one of its runs.
    std::optional<std::string> route; ///< That of its first run.
    std::optional<RunStatus> status;  ///< Succeeded must hold of all its runs, and another status of one.
    int offset = 0;
    int limit = 200;
    std::string turnId; ///< Only this turn.
    bool failedTool = false;
    bool changedEdit = false;
    bool withoutEvaluations = false;
    bool withGroupCosts = false;
};

/// How often workers looked at a held reply.
struct ReviewCount {
    int reviews = 0;
    int ofEdits = 0;      ///< The others were of a final answer.
    int changedEdits = 0; ///< The client then got other edits than the held ones.

    bool operator==(const ReviewCount&) const = default;
};

void jsonFields(const ReviewCount*, auto field) {
    field("reviews", &ReviewCount::reviews);
    field("of_edits", &ReviewCount::ofEdits);
    field("changed_edits", &ReviewCount::changedEdits);
}

} // namespace fusion
