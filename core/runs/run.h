#pragma once

#include "core/runs/run_event.h"

#include <map>

namespace fusion {

/// One model's part in a run. Times count from the start of the run.
struct Seat {
    std::string model;
    StageState state = StageState::Waiting;
    std::string prompt;
    std::string text;
    std::string reasoning;
    std::vector<RecordedToolCall> toolCalls;
    std::optional<Stance> stance;
    std::string finalAnswer;
    bool cutOff = false;
    std::optional<Error> error;
    std::vector<Attempt> attempts;
    Usage usage;
    Cost cost;
    std::optional<Milliseconds> startedAt;
    std::optional<Milliseconds> firstTokenAt;
    std::optional<Milliseconds> endedAt;

    bool operator==(const Seat&) const = default;
};

/// Whether the seat is a worker's, and not the acting model's or its draft.
constexpr bool isWorker(std::string_view seat) {
    return !isActingSeat(seat) && seat != draftSeat;
}

/// All that is known of one request: the sum of its events. The live view, the history, the files on
/// disk and the API all show this one value.
struct Run {
    std::string id;
    RunOrigin origin;
    RunStatus status = RunStatus::Running;
    Milliseconds duration{}; ///< Up to the newest event.
    std::optional<RouteDecision> decision;
    std::string route = route::single; ///< After any downgrade.
    std::string downgradeReason;
    bool degraded = false;
    Assignment assignment;
    /// By name. One that is in no round is still waiting, or was not needed.
    std::map<std::string, Seat, std::less<>> seats;
    std::vector<Round> rounds;
    std::string decidedSeat; ///< Whose reply the client gets, once that is known.
    std::optional<Agreement> agreement;
    std::optional<double> overlap;
    std::optional<JudgeMode> judgeMode;
    std::string analysis;
    std::string answer;
    std::vector<RecordedToolCall> toolCalls;
    std::vector<RecordedToolResult> toolResults; ///< Of an earlier run's calls: this run's request brought them.
    std::vector<std::string> warnings;
    std::optional<Error> error;

    void apply(const RunEvent& event);

    const Seat* seat(std::string_view name) const;
    /// The seat whose reply the client gets. Until that is decided, the single model's if it has one, else the judge's.
    std::string actingSeat() const;
    /// The names of the seats: those of each round, and then those that are in none, as they were assigned.
    std::vector<std::string> seatOrder() const;
    bool hasRound(RoundKind kind) const;
    bool workersMet() const;
    Usage usage() const;
    Cost cost() const;

    bool operator==(const Run&) const = default;
};

} // namespace fusion
