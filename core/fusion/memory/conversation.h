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

    /// Whether there is anything to look up. If so, recall() and then adopt() come before the rest.
    bool needsRecall() const;
    QFuture<RecalledState> recall() const;
    void adopt(RecalledState recalled);

    const std::string& turnId() const { return state_.id; }
    int step() const { return state_.step; }

    /// The model that has acted so far, unless the user has since switched to or from fusion-single.
    std::optional<std::string> actingModel(bool singleByName) const;
    /// The turn's advice, if a compaction took it out of the history.
    std::string lostAdvice() const;
    /// Puts earlier reasoning and advice back where they were. Advice gets only the room that the request and
    /// the `fresh` advice leave in the model's context window, and never more than half of it.
    void restore(Request& request, const ModelInfo& model, const Advice& fresh) const;

    /// Notes the router's decision for a human turn, on which its checkpoints depend.
    void beginTurn(Route route);
    /// Whether the acting model's reply is held if it turns out to edit.
    bool reviewsEdit() const;
    Checkpoint checkpointBefore(const Reply& edit) const;
    /// The checkpoint that failed tool results call for. A turn gets it once.
    std::optional<Checkpoint> takeCheckpoint(const Request& request);

    /// Saves what the next step will need of this one. The future is there if the client must wait for it.
    std::optional<QFuture<bool>> remember(const Reply& reply, const ModelInfo& model, const Advice& advice,
                                          bool singleByName);

private:
    bool hasCheckpoints() const;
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
