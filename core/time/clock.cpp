#include "core/time/clock.h"

#include "core/platform/uptime.h"

#include <QChronoTimer>

namespace fusion {

WallTime SystemClock::now() const {
    return std::chrono::floor<Milliseconds>(std::chrono::system_clock::now());
}

SteadyTime SystemClock::steadyNow() const {
    return std::chrono::floor<Milliseconds>(std::chrono::steady_clock::now());
}

Milliseconds SystemClock::uptime() const {
    return machineUptime();
}

Alarm SystemClock::after(Milliseconds delay, std::function<void()> action) {
    auto timer = std::make_shared<QChronoTimer>(std::max(delay, Milliseconds(0)));
    timer->setSingleShot(true);
    timer->setTimerType(Qt::PreciseTimer);
    // Qt keeps a slot alive while it runs, so the action may drop its own alarm.
    QObject::connect(timer.get(), &QChronoTimer::timeout, timer.get(), std::move(action));
    timer->start();
    return timer;
}

} // namespace fusion
