#include "core/platform/limited_process.h"

#include "core/platform/process_posix.h"

#include <QProcess>

#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

namespace fusion {
namespace {

void setLimit(decltype(RLIMIT_AS) resource, rlim_t soft, rlim_t hard) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit = {std::min(soft, limit.rlim_max), std::min(hard, limit.rlim_max)};
    setrlimit(resource, &limit);
}

} // namespace

void prepareLimitedChild(QProcess& child) {
    // Not in a session of its own, which Linux would schedule as our equal.
    child.setChildProcessModifier([] { setpgid(0, 0); });
}

bool isOutOfTimeStatus(int status) {
    return status == SIGXCPU;
}

void adoptLimits(const QStringList& arguments) {
    const rlim_t seconds = arguments.value(arguments.size() - 2).toULongLong();
    // The libraries are mapped already, and a sanitizer's shadow memory is, so the limit is on what is added.
    const rlim_t bytes = mappedBytes() + (arguments.last().toULongLong() << 20);
    setLimit(RLIMIT_CPU, seconds, seconds + 2);
    setLimit(RLIMIT_AS, bytes, bytes);
    setLimit(RLIMIT_CORE, 0, 0);
}

} // namespace fusion
