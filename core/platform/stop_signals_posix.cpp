#include "core/platform/stop_signals.h"

#include <QSocketNotifier>

#include <sys/eventfd.h>

#include <csignal>

namespace fusion {

void onStopSignal(QObject& context, std::function<void()> action) {
    // A signal handler can reach nothing but statics, and may do little more than write to a descriptor.
    static const int wakeUp = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    auto* notifier = new QSocketNotifier(wakeUp, QSocketNotifier::Read, &context);
    QObject::connect(notifier, &QSocketNotifier::activated, &context, [action = std::move(action)] {
        if (eventfd_t count = 0; eventfd_read(wakeUp, &count) == 0)
            action();
    });
    struct sigaction handling{};
    handling.sa_handler = [](int) { eventfd_write(wakeUp, 1); };
    handling.sa_flags = SA_RESETHAND | SA_RESTART;
    for (const int number : {SIGTERM, SIGINT})
        sigaction(number, &handling, nullptr);
}

} // namespace fusion
