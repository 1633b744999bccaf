// The checkpoint before a turn's first edit: the reply is held back, and goes to the panel if it edits.
#include "core/fusion/pipeline.h"

namespace fusion {

bool Pipeline::holdsReply() const {
    // A panel that met for this very request has seen all that a second one would.
    return !checkpoint_ && !isFused(plan_->routed.decision.route) && plan_->mayHavePanel() &&
           conversation_.reviewsEdit();
}

void Pipeline::review(Result<Reply> result) {
    if (!result)
        return deliver(std::move(result));
    heldReply_ = std::move(*result);
    if (holdsEdit(*heldReply_) && timeLeft() > 2 * timeKeptForJudge) {
        checkpoint_ = conversation_.checkpointBefore(*heldReply_);
        plan_ = planCheckpoint(context_, request_, *plan_, *checkpoint_);
        reportPlan();
    }
    if (isFused(plan_->routed.route))
        convenePanel();
    else
        releaseHeldReply();
}

void Pipeline::releaseHeldReply() {
    for (const Delta& piece : heldDeltas_) {
        if (!ended_)
            emit delta(piece);
    }
    deliver(std::move(*heldReply_));
}

} // namespace fusion
