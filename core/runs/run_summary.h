#pragma once

#include "core/runs/run.h"

namespace fusion {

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

    bool operator==(const RunSummary&) const = default;
};

RunSummary summarise(const Run& run);

/// A turn's first run, with totals over that run and the steps after it.
struct TurnSummary {
    RunSummary first;
    int laterSteps = 0;
    Usage usage;
    Cost cost;
};

/// Selects turns by their first run, newest first.
struct RunQuery {
    std::string text; ///< Words that must all be in the question, the answer's start or a model's name.
    std::optional<std::string> route;
    std::optional<RunStatus> status;
    int offset = 0;
    int limit = 200;
};

} // namespace fusion
