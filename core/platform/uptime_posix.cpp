#include "core/platform/uptime.h"

#include <ctime>

namespace fusion {

std::chrono::milliseconds machineUptime() {
    timespec time{};
#ifdef __APPLE__
    clock_gettime(CLOCK_MONOTONIC_RAW, &time);
#else
    clock_gettime(CLOCK_BOOTTIME, &time);
#endif
    return std::chrono::floor<std::chrono::milliseconds>(std::chrono::seconds(time.tv_sec) +
                                                         std::chrono::nanoseconds(time.tv_nsec));
}

} // namespace fusion
