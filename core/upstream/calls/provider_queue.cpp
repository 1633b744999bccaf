#include "core/upstream/calls/provider_queue.h"

namespace fusion {

ProviderQueue::Place::Place(ProviderQueue& queue, int limit, std::function<void()> admit)
    : queue_(queue), limit_(limit), admit_(std::move(admit)), admitted_(queue.admitted_ < limit) {
    if (admitted_)
        ++queue_.admitted_;
    else
        queue_.waiting_.push_back(this);
}

ProviderQueue::Place::~Place() {
    if (admitted_)
        --queue_.admitted_;
    else
        queue_.waiting_.remove(this);
    while (!queue_.waiting_.empty() && queue_.admitted_ < queue_.waiting_.front()->limit_) {
        Place* next = queue_.waiting_.front();
        queue_.waiting_.pop_front();
        ++queue_.admitted_;
        next->admitted_ = true;
        next->admit_();
    }
}

} // namespace fusion
