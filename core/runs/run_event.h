#pragma once

#include "core/runs/attempt.h"
#include "core/runs/decisions.h"

#include <variant>

namespace fusion {

enum class RequestKind { HumanTurn, ToolStep, SideJob };
constexpr auto enumNames(RequestKind) {
    return std::to_array<std::string_view>({"human_turn", "tool_step", "side_job"});
}

enum class RunStatus { Running, Succeeded, Failed, Cancelled, Interrupted };
constexpr auto enumNames(RunStatus) {
    return std::to_array<std::string_view>({"running", "succeeded", "failed", "cancelled", "interrupted"});
}

enum class StageState { Waiting, Running, Retrying, Done, Failed, Cancelled, Skipped };
constexpr auto enumNames(StageState) {
    return std::to_array<std::string_view>(
        {"waiting", "running", "retrying", "done", "failed", "cancelled", "skipped"});
}

enum class JudgeMode { Synthesis, Arbitration };
constexpr auto enumNames(JudgeMode) {
    return std::to_array<std::string_view>({"synthesis", "arbitration"});
}

enum class RoundKind {
    Advise, ///< Workers advise in their roles.
    Draft,  ///< The acting model writes a reply that is held back.
    Review, ///< Workers approve of the draft, or object to it.
    Vote,   ///< Workers answer the client's own request.
    Pick,   ///< The judge picks one of their replies.
    Answer, ///< The acting model writes the reply.
};
constexpr auto enumNames(RoundKind) {
    return std::to_array<std::string_view>({"advise", "draft", "review", "vote", "pick", "answer"});
}

/// Seats that work at the same time.
struct Round {
    RoundKind kind = RoundKind::Answer;
    std::vector<std::string> seats;

    bool hasWorkers() const {
        return kind == RoundKind::Advise || kind == RoundKind::Review || kind == RoundKind::Vote;
    }
    bool operator==(const Round&) const = default;
};

/// What became of a worker's answer in a review, a vote or a cascade.
enum class Stance { Approves, Objects, Agrees, Differs };
constexpr auto enumNames(Stance) {
    return std::to_array<std::string_view>({"approves", "objects", "agrees", "differs"});
}

/// How many of the workers asked gave the winning answer.
struct Agreement {
    int agreed = 0;
    int asked = 0;

    /// As in "2/3".
    std::string text() const { return std::to_string(agreed) + '/' + std::to_string(asked); }
    bool operator==(const Agreement&) const = default;
};

void jsonFields(const Agreement*, auto field) {
    field("agreed", &Agreement::agreed);
    field("asked", &Agreement::asked);
}

/// Who asked what. It is fixed when the run starts.
struct RunOrigin {
    WallTime startedAt;
    RequestKind kind = RequestKind::HumanTurn;
    std::string sideJob;        ///< Such as "title" or "compaction".
    std::string conversationId; ///< The client's, if it sent one.
    std::string turnId;         ///< The id of the turn's first run.
    int step = 0;               ///< 0 for that first run.
    std::string client;         ///< Such as "claude-cli" or "window".
    std::string project;        ///< The client's working folder, or the name that it gave. Empty if it told neither.
    std::string keyName;        ///< Which of `server.keys` it presented. Empty for the gateway's own.
    std::string protocol;
    std::string requestedModel;
    std::string question; ///< The human text that the router reads. A tool step has none.
    bool stream = false;
    int toolCount = 0;
    std::int64_t settingsVersion = 0;

    bool operator==(const RunOrigin&) const = default;
};

struct RecordedToolCall {
    std::string name;
    std::string arguments;
    std::string id; ///< As the client knows it. Runs of earlier releases have none.

    bool operator==(const RecordedToolCall&) const = default;
};

struct RecordedToolResult {
    std::string callId;
    std::string text; ///< Saved without its middle, if it is long.
    bool failed = false;

    bool operator==(const RecordedToolResult&) const = default;
};

namespace event {

struct Started {
    RunOrigin origin;
};
/// The results that are new in this request. The older ones in its history are in earlier runs.
struct ToolsReturned {
    std::vector<RecordedToolResult> results;
};
struct Routed {
    RouteDecision decision;
    std::string route = route::single; ///< After any downgrade.
    std::string downgradeReason;
};
/// Adds these seats to the run, each waiting. At a checkpoint, Routed and Assigned come again.
struct Assigned {
    Assignment assignment;
};
/// If one of its seats has been in an earlier round, what it wrote there becomes the seat "draft".
struct RoundStarted {
    Round round;
};

/// A model takes a seat. A fallback takes it a second time, which clears the seat's text.
struct SeatTaken {
    std::string seat;
    std::string model;
    std::string prompt; ///< What the gateway added: a worker's instructions, or the judge's advice.
};
/// Waiting for the provider's turn, running, or retrying.
struct SeatChanged {
    std::string seat;
    StageState state = StageState::Running;
};
struct SeatWrote {
    std::string seat;
    std::string text;
    bool reasoning = false;
};
/// A seat's tool calls, which may never reach the client.
struct SeatCalled {
    std::string seat;
    std::vector<RecordedToolCall> calls;
};

struct AttemptEnded {
    std::string seat;
    Attempt attempt;
    Cost cost;
};
struct SeatEnded {
    std::string seat;
    StageState state = StageState::Done;
    bool cutOff = false;
    std::optional<Error> error;
};
struct Compared {
    double overlap = 0;
    JudgeMode mode = JudgeMode::Synthesis;
};
struct Weighed {
    std::string seat;
    Stance stance = Stance::Agrees;
    std::string finalAnswer; ///< What was compared, in a vote or a cascade. Empty for prose.
};

/// The client gets this seat's reply.
struct Decided {
    std::string seat;
    std::optional<Agreement> agreement;
};

/// Too few workers answered, so one model answers the original request.
struct Degraded {};
struct AnalysisWrote {
    std::string text;
};
/// Text that went to the client.
struct AnswerWrote {
    std::string text;
    bool replaces = false; ///< A client that does not stream got this in place of the text so far.
};
struct ToolCalled {
    RecordedToolCall call;
};
struct Warned {
    std::string message;
};
struct Ended {
    RunStatus status = RunStatus::Succeeded;
    std::optional<Error> error;
};

} // namespace event

/// One thing that happened to a request. Started comes first and Ended last, once each.
struct RunEvent {
    using What = std::variant<event::Started, event::ToolsReturned, event::Routed, event::Assigned, event::RoundStarted,
                              event::SeatCalled, event::Weighed, event::Decided, event::SeatTaken, event::SeatChanged,
                              event::SeatWrote, event::AttemptEnded, event::SeatEnded, event::Compared, event::Degraded,
                              event::AnalysisWrote, event::AnswerWrote, event::ToolCalled, event::Warned, event::Ended>;

    std::string runId;
    Milliseconds at{}; ///< Since the run started.
    What what;

    template <typename Kind>
    const Kind* as() const {
        return std::get_if<Kind>(&what);
    }
};

} // namespace fusion
