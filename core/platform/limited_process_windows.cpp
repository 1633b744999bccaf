#include "core/platform/limited_process.h"

#include "core/platform/child_process.h"
#include "core/platform/handle_windows.h"

#include <thread>

namespace fusion {
namespace {

constexpr DWORD quotaExceeded = 0xC0000044;

std::chrono::seconds processorTimeUsed() {
    FILETIME unused{};
    FILETIME kernel{};
    FILETIME user{};
    GetProcessTimes(GetCurrentProcess(), &unused, &unused, &kernel, &user);
    const auto ticks = [](FILETIME time) { return qint64{time.dwHighDateTime} << 32 | time.dwLowDateTime; };
    return std::chrono::seconds((ticks(kernel) + ticks(user)) / 10'000'000);
}

} // namespace

void prepareLimitedChild(QProcess& child) {
    startInOwnGroup(child);
}

bool isOutOfTimeStatus(int status) {
    return static_cast<DWORD>(status) == quotaExceeded;
}

void adoptLimits(const QStringList& arguments) {
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_PROCESS_MEMORY;
    limits.ProcessMemoryLimit = arguments.last().toULongLong() << 20;
    const OwnedHandle job(CreateJobObjectW(nullptr, nullptr));
    SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job.get(), GetCurrentProcess());
    // A job's own limit on time leaves out the kernel's, and is checked only now and then.
    std::thread([most = std::chrono::seconds(arguments.value(arguments.size() - 2).toLongLong())] {
        while (processorTimeUsed() < most)
            Sleep(100);
        TerminateProcess(GetCurrentProcess(), quotaExceeded);
    }).detach();
}

void lowerThreadPriority() {
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
}

} // namespace fusion
