#pragma once

#include "core/time/clock.h"

#include <map>

namespace fusion {

/// A clock that stands still until a test moves it. Use it on one thread.
class FakeClock final : public Clock {
public:
    WallTime now() const override { return start_ + elapsed_; }
    SteadyTime steadyNow() const override { return SteadyTime(elapsed_); }
    Milliseconds uptime() const override { return elapsed_ + slept_; }
    [[nodiscard]] Alarm after(Milliseconds delay, std::function<void()> action) override;

    /// Lets time pass, and rings the alarms on the way in their order.
    void advance(Milliseconds time);
    /// Moves the wall clock alone, as a user or a time server may.
    void jump(Milliseconds time) { start_ += time; }
    /// Lets time pass while the timers stand still, as when the machine sleeps.
    void suspend(Milliseconds time) {
        start_ += time;
        slept_ += time;
    }
    /// Whether something waits for exactly this long from now.
    bool hasAlarmIn(Milliseconds delay) const;

private:
    WallTime start_ = std::chrono::sys_days(std::chrono::year(2030) / 6 / 15) + std::chrono::hours(12);
    Milliseconds elapsed_{0};
    Milliseconds slept_{0};
    std::multimap<Milliseconds, std::weak_ptr<std::function<void()>>> alarms_;
};

} // namespace fusion
