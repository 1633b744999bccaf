#include "core/platform/stop_signals.h"

#include <QSocketNotifier>

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <csignal>

namespace fusion {

void onStopSignal(QObject& context, std::function<void()> action) {
    // A signal handler can reach nothing but statics, and may do little more than write to a descriptor.
    static const std::array<int, 2> wakeUp = [] {
        std::array ends{-1, -1};
        std::ignore = pipe(ends.data());
        for (const int end : ends) {
            fcntl(end, F_SETFD, FD_CLOEXEC);
            fcntl(end, F_SETFL, O_NONBLOCK);
        }
        return ends;
    }();
    auto* notifier = new QSocketNotifier(wakeUp[0], QSocketNotifier::Read, &context);
    QObject::connect(notifier, &QSocketNotifier::activated, &context, [action = std::move(action)] {
        if (std::array<char, 8> bytes{}; read(wakeUp[0], bytes.data(), bytes.size()) > 0)
            action();
    });
    struct sigaction handling{};
    handling.sa_handler = [](int) { std::ignore = write(wakeUp[1], "", 1); };
    handling.sa_flags = SA_RESETHAND | SA_RESTART;
    for (const int number : {SIGTERM, SIGINT})
        sigaction(number, &handling, nullptr);
}

} // namespace fusion
