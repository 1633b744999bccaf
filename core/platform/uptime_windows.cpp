#include "core/platform/uptime.h"

#include <windows.h>

namespace fusion {

std::chrono::milliseconds machineUptime() {
    return std::chrono::milliseconds(GetTickCount64());
}

} // namespace fusion
