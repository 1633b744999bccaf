#pragma once

#include <chrono>

namespace fusion {

/// Since the machine started, sleep included.
std::chrono::milliseconds machineUptime();

} // namespace fusion
