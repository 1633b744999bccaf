#pragma once

#include "core/chat/reply.h"
#include "core/chat/request.h"
#include "core/config/settings.h"
#include "core/fusion/agreement/final_answer.h"
#include "core/fusion/memory/replay.h"
#include "core/runs/run_event.h"
#include "core/upstream/models/model_info.h"

#include <span>

// A strategy looks at the rounds so far and says what comes next. It does no I/O and reads no clock.
namespace fusion {

/// What a vote compares of a reply.
struct ComparedAnswer {
    std::optional<FinalAnswer> final; ///< None for prose, which agrees only word for word.
    std::string key;                  ///< Replies agree when it is the same. Empty if it agrees with nothing.
};

struct SeatAnswer {
    std::string seat;
    ModelInfo model;
    Reply reply;
    bool cutOff = false;
    Advice advice;                          ///< What the model was given on top of the client's request.
    std::optional<ComparedAnswer> compared; ///< If it is known, a vote does not read the reply.

    std::string text() const { return textOf(reply.parts, ""); }
};

struct RoundResult {
    RoundKind kind = RoundKind::Answer;
    std::size_t asked = 0;           ///< Zero if the round could not take place, for want of budget or time.
    std::vector<SeatAnswer> answers; ///< Of those that answered, in the order of their seats.
    std::optional<Error> error;      ///< The first failure.
};

/// What a human turn with tools has used of its checkpoints.
struct CheckpointState {
    std::string route = route::single; ///< As the router decided it for the turn, before any downgrade.
    std::string task;                  ///< What the person asked, which a long history would push out of view.
    bool edited = false;               ///< Or its draft has been reviewed.
    bool reviewedFailures = false;
};

struct Situation {
    const Settings& settings;
    const PanelSpec& panel;
    const Request& request;
    bool humanTurn = true;
    std::optional<CheckpointState> turn; ///< None outside a tool loop, and wherever no panel may meet.
    std::span<const RoundResult> rounds;
    bool hurried = false;       ///< The user has asked for the reply now.
    bool clientHasText = false; ///< Of the last round, so no other round's reply can go out.
};

struct AskWorkers {
    RoundKind kind = RoundKind::Advise; ///< For Pick the judge is asked, as a worker would be.
    std::size_t first = 0;
    std::size_t count = mostWorkers;
    std::optional<RouteRule> checkpoint; ///< Why they meet, if not for a new question.
    std::string subject;                 ///< What they are asked after the conversation.
};

/// Unless it is held, the reply streams to the client, and the only step after it is to deliver.
struct AskActingModel {
    RoundKind kind = RoundKind::Answer;
    bool held = false;
    RoundResult advice;   ///< None, advisers' answers, or reviewers' objections.
    std::string occasion; ///< Why it gets them in mid-turn.
};

struct Deliver {
    Result<SeatAnswer> answer;
};

struct Step {
    std::variant<AskWorkers, AskActingModel, Deliver> action;
    std::vector<RunEvent::What> notes; ///< For the run's record.
    std::optional<Agreement> agreement;

    /// Notes that the run goes on with less than its panel was to give.
    Step& degrade(std::string why);
};

namespace strategies {
#define FUSION_DECLARE_STRATEGY(name, ...) Step name(const Situation& now);
FUSION_STRATEGIES(FUSION_DECLARE_STRATEGY)
#undef FUSION_DECLARE_STRATEGY
} // namespace strategies

/// By the panel's strategy.
Step nextStep(const Situation& now);

/// The round's first answer, or else its error.
Deliver outcomeOf(const RoundResult& round);

} // namespace fusion
