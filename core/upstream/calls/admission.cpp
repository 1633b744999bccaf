#include "core/upstream/calls/admission.h"

namespace fusion {

Admission::Admission(Upstream& upstream, const ProviderSettings& provider, const ModelInfo& model, CallPurpose purpose)
    : upstream_(upstream), provider_(provider), model_(model), purpose_(std::move(purpose)) {}

void Admission::request(const CallSize& size) {
    size_ = size;
    wanted_ = true;
    queued_ = false;
    takeTurn();
}

void Admission::settle(Attempt& attempt, const std::optional<Price>& price) {
    if (ticket_)
        attempt.cost = std::exchange(ticket_, nullptr)->settle(attempt, price);
}

void Admission::leave() {
    wanted_ = false;
    place_.reset();
    wait_.reset();
    ticket_.reset();
}

void Admission::takeTurn() {
    if (!place_) {
        place_.emplace(upstream_.queue(provider_), provider_.maxConcurrency.value_or(std::numeric_limits<int>::max()),
                       later(&Admission::reserve));
    }
    if (place_->admitted())
        reserve();
    else
        wait();
}

void Admission::reserve() {
    SpendingGate* gate = upstream_.gate();
    if (!gate) {
        emit admitted();
        return;
    }
    SpendingGate::Decision decision = gate->admit(model_, purpose_, size_, later(&Admission::takeTurn));
    if (const auto* error = std::get_if<Error>(&decision)) {
        leave();
        emit refused(*error);
    } else if (auto* place = std::get_if<SpendingGate::Wait>(&decision)) {
        wait_ = std::move(*place);
        // The reservations that it waits for may belong to calls that need this very turn.
        place_.reset();
        wait();
    } else {
        ticket_ = std::move(std::get<0>(decision));
        std::optional<QFuture<bool>> confirmation = ticket_->confirmation();
        if (!confirmation) {
            emit admitted();
            return;
        }
        confirmation->then(this,
                           [this](bool agreed) { later(agreed ? &Admission::admitted : &Admission::takeTurn)(); });
    }
}

void Admission::wait() {
    if (!std::exchange(queued_, true))
        emit queued();
}

std::function<void()> Admission::later(void (Admission::*step)()) {
    return [this, step] {
        const auto take = [this, step] {
            if (wanted_)
                (this->*step)();
        };
        QMetaObject::invokeMethod(this, take, Qt::QueuedConnection);
    };
}

} // namespace fusion
