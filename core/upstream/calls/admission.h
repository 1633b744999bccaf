#pragma once

#include "core/upstream/upstream.h"

namespace fusion {

/// Gets each attempt of one call its provider's turn and its reservation. The call owns it, and may destroy it
/// inside its signals.
class Admission : public QObject {
    Q_OBJECT

public:
    Admission(Upstream& upstream, const ProviderSettings& provider, const ModelInfo& model, CallPurpose purpose);

    /// Ends in admitted() or refused(), perhaps from inside this call. A turn that is still held is kept.
    void request(const CallSize& size);
    /// Books the attempt that was admitted, and fills in its cost.
    void settle(Attempt& attempt, const std::optional<Price>& price);
    /// Gives up the provider's turn, and any wait. No signal follows.
    void leave();

signals:
    /// It has to wait, for the provider's max_concurrency or for other calls' reservations.
    void queued();
    void admitted();
    void refused(const fusion::Error& error);

private:
    void takeTurn();
    void reserve();
    void wait();
    /// Gives a function that takes the step from the event loop, unless leave() comes first.
    std::function<void()> later(void (Admission::*step)());

    Upstream& upstream_;
    const ProviderSettings& provider_;
    const ModelInfo& model_;
    CallPurpose purpose_;
    CallSize size_;
    std::optional<ProviderQueue::Place> place_;
    SpendingGate::Wait wait_;
    std::unique_ptr<SpendingGate::Ticket> ticket_;
    bool wanted_ = false;
    bool queued_ = false;
};

} // namespace fusion
