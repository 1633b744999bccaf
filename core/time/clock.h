#pragma once

#include <chrono>
#include <functional>
#include <memory>

namespace fusion {

using Milliseconds = std::chrono::milliseconds;
using WallTime = std::chrono::sys_time<Milliseconds>;
using SteadyTime = std::chrono::time_point<std::chrono::steady_clock, Milliseconds>;

/// A pending call from Clock::after. Dropping it cancels the call, also from inside that call.
using Alarm = std::shared_ptr<void>;

/// All time and every timeout in core come from here, so that tests can move them by hand.
class Clock {
public:
    virtual ~Clock() = default;

    /// For dates and records. It can jump.
    virtual WallTime now() const = 0;
    /// For durations and deadlines.
    virtual SteadyTime steadyNow() const = 0;
    /// It never jumps, and unlike steadyNow() it goes on while the machine sleeps.
    virtual Milliseconds uptime() const = 0;
    /// Calls the action once, on the calling thread.
    [[nodiscard]] virtual Alarm after(Milliseconds delay, std::function<void()> action) = 0;
};

class SystemClock final : public Clock {
public:
    WallTime now() const override;
    SteadyTime steadyNow() const override;
    Milliseconds uptime() const override;
    [[nodiscard]] Alarm after(Milliseconds delay, std::function<void()> action) override;
};

} // namespace fusion
