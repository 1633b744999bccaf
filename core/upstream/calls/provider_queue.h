#pragma once

#include <functional>
#include <list>
#include <memory>

namespace fusion {

/// Lets no more calls reach one provider at a time than its max_concurrency, in the order of their coming.
class ProviderQueue {
public:
    /// A call's place, waiting or admitted. Destroying it leaves the queue.
    class Place {
    public:
        /// `admit` is called later, and only if the place has to wait. It must not touch the queue.
        Place(ProviderQueue& queue, int limit, std::function<void()> admit);
        ~Place();
        Place(const Place&) = delete;
        Place& operator=(const Place&) = delete;

        bool admitted() const { return admitted_; }

    private:
        ProviderQueue& queue_;
        int limit_;
        std::function<void()> admit_;
        bool admitted_;
    };

private:
    std::list<Place*> waiting_;
    int admitted_ = 0;
};

} // namespace fusion
