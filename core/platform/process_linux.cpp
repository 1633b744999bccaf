#include "core/platform/process.h"

#include "core/platform/limited_process.h"
#include "core/platform/process_posix.h"

#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>

namespace fusion {

#ifdef __GLIBC__
namespace {

/// Memory that went back to the system would be faulted in again, page by page, for each large request.
void keepFreedMemory() {
    constexpr int megabyte = 1 << 20;
    mallopt(M_MMAP_THRESHOLD, 16 * megabyte);
    mallopt(M_TRIM_THRESHOLD, 48 * megabyte);
}

} // namespace
#endif

void prepareForSystem() {
    setenv("LANG", "C.UTF-8", 0);
#ifdef __GLIBC__
    keepFreedMemory();
#endif
}

void releaseFreeMemory() {
#ifdef __GLIBC__
    // malloc_trim() leaves the end of a thread's own heap, which goes only when that thread frees a large block.
    mallopt(M_TRIM_THRESHOLD, 0);
    QByteArray(128 << 10, Qt::Uninitialized).clear();
    keepFreedMemory();
    malloc_trim(0);
#endif
}

bool hasDisplay() {
    return !std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                                qEnvironmentVariableIsEmpty);
}

std::uint64_t mappedBytes() {
    std::uint64_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    return pages * sysconf(_SC_PAGESIZE);
}

void lowerThreadPriority() {
    // Each thread has a nice value of its own, which QThread's priorities leave alone.
    constexpr int steps = 10;
    thread_local const int lowered = nice(steps);
    std::ignore = lowered;
}

} // namespace fusion
