#pragma once

#include "core/fusion/memory/turn_memory.h"
#include "core/fusion/run_context.h"
#include "core/fusion/turn/turn.h"

namespace fusion {

/// What the gateway remembers of the tool loop that one request is part of. For a request with no tools
/// it is mostly empty. Its pipeline owns it.
class Conversation {
public:
    Conversation(RunContext& context, const Request& request, const Turn& turn);

    /// Looks up what earlier steps have left, and then takes the step, which comes before all the rest.
    void recall(QObject& context, std::function<void()> then);

    /// Who asked what, and where in its turn the request stands.
    RunOrigin originOf(const Request& request, const std::string& client) const;
    /// The model that has acted so far, unless the user has since switched to or from fusion-single.
    std::optional<std::string> actingModel(bool singleByName) const;
    /// The route of the turn that this step or side job belongs to, if that is remembered.
    std::optional<std::string> turnRoute() const;
    /// The seat of the worker that won that turn's vote or cascade, if one did.
    const std::string& winningSeat() const { return state_.winningSeat; }
    /// The turn's advice, if a compaction took it out of the history.
    std::string lostAdvice() const;
    /// Puts earlier reasoning and advice back where they were. Advice gets only the room that the request and
    /// the `fresh` advice leave in the model's context window, and never more than half of it.
    void restore(Request& request, const ModelInfo& model, const Advice& fresh) const;
    bool hasNotes() const { return !recalled_.notes.empty(); }

    /// Notes the router's decision for a human turn, on which its later steps depend.
    void beginTurn(const std::string& route);
    /// What the turn has used of its checkpoints. None if this request can have none.
    std::optional<CheckpointState> checkpoints() const;
    /// A turn gets each checkpoint once.
    void useCheckpoint(RouteRule checkpoint);

    /// Saves what the next step will need of this one. The future is there if the client must wait for it.
    std::optional<QFuture<bool>> remember(const SeatAnswer& answer, bool singleByName);

private:
    bool needsRecall() const;
    void watchCache(const Usage& usage, const ModelInfo& model);

    RunContext& context_;
    const Turn& turn_;
    bool hasTools_ = false;
    std::string text_; ///< All of the request's, which is gone by the time that its reply is remembered.
    HistoryMarks marks_;
    RecalledState recalled_;
    TurnState state_;
};

} // namespace fusion
