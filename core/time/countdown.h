#pragma once

#include "core/time/clock.h"

#include <optional>

namespace fusion {

/// A timeout that can stand still. It starts out paused and with no time set.
class Countdown {
public:
    Countdown(Clock& clock, std::function<void()> action) : clock_(clock), action_(std::move(action)) {}

    void set(Milliseconds time);
    /// Sets the time, and ends a pause.
    void restart(Milliseconds time);
    void setPaused(bool paused);
    std::optional<Milliseconds> left() const;

private:
    void arm();

    Clock& clock_;
    std::function<void()> action_;
    std::optional<Milliseconds> left_; ///< As it was at `since_`.
    SteadyTime since_;
    bool paused_ = true;
    Alarm alarm_;
    SteadyTime alarmTime_;
};

} // namespace fusion
