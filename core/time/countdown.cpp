#include "core/time/countdown.h"

namespace fusion {

void Countdown::set(Milliseconds time) {
    left_ = time;
    arm();
}

void Countdown::restart(Milliseconds time) {
    paused_ = false;
    set(time);
}

void Countdown::setPaused(bool paused) {
    left_ = left();
    paused_ = paused;
    arm();
}

std::optional<Milliseconds> Countdown::left() const {
    return left_ && !paused_ ? *left_ - (clock_.steadyNow() - since_) : left_;
}

void Countdown::arm() {
    since_ = clock_.steadyNow();
    // Every token puts a timeout off. An alarm that comes too early is set again then, which is far cheaper.
    if (!left_ || paused_ || (alarm_ && alarmTime_ <= since_ + *left_))
        return;
    alarmTime_ = since_ + *left_;
    alarm_ = clock_.after(*left_, [this, action = action_] {
        alarm_.reset();
        if (paused_ || left() > Milliseconds::zero())
            setPaused(paused_);
        else
            action();
    });
}

} // namespace fusion
