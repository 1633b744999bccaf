#include "core/platform/limited_process.h"

#include "core/platform/child_process.h"
#include "core/platform/locations.h"
#include "core/platform/process_posix.h"

#include <QCoreApplication>
#include <QDeadlineTimer>

#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <mutex>

namespace fusion {
namespace {

std::atomic_bool abandoned;

void setLimit(decltype(RLIMIT_AS) resource, rlim_t soft, rlim_t hard) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit = {std::min(soft, limit.rlim_max), std::min(hard, limit.rlim_max)};
    setrlimit(resource, &limit);
}

} // namespace

LimitedOutcome runLimited(QStringList arguments, const QByteArray& input, const ProcessLimits& limits) {
    using enum LimitedOutcome::Ending;
    static std::once_flag once;
    std::call_once(once, qAddPostRoutine, abandonLimitedProcesses);

    QProcessEnvironment environment = inheritedEnvironment();
    if (qEnvironmentVariableIsSet("LD_LIBRARY_PATH"))
        environment.insert("LD_LIBRARY_PATH", qEnvironmentVariable("LD_LIBRARY_PATH"));
    QProcess child;
    child.setProcessEnvironment(environment);
    child.setStandardErrorFile(QProcess::nullDevice());
    // Out of reach of Ctrl+C, but not in a session of its own, which Linux would schedule as our equal.
    child.setChildProcessModifier([] { setpgid(0, 0); });
    arguments << QString::number(limits.processorTime.count()) << QString::number(limits.megabytes);
    child.start(desktopProgramPath(), arguments);
    if (!child.waitForStarted())
        return {.ending = NotStarted, .output = child.errorString().toUtf8()};
    child.write(input);
    child.closeWriteChannel();

    // The limit is on processor time, so that a busy machine refuses nothing. This one is for a child that hangs.
    const QDeadlineTimer deadline(20 * limits.processorTime);
    while (!child.waitForFinished(100) && child.state() != QProcess::NotRunning) {
        if (abandoned || deadline.hasExpired()) {
            child.kill();
            child.waitForFinished();
            return {.ending = OutOfTime};
        }
    }
    if (child.exitStatus() == QProcess::CrashExit)
        return {.ending = child.exitCode() == SIGXCPU ? OutOfTime : Crashed};
    return {.status = child.exitCode(), .output = child.readAllStandardOutput()};
}

void adoptLimits(const QStringList& arguments) {
    const rlim_t seconds = arguments.value(arguments.size() - 2).toULongLong();
    // The libraries are mapped already, and a sanitizer's shadow memory is, so the limit is on what is added.
    const rlim_t bytes = mappedBytes() + (arguments.last().toULongLong() << 20);
    setLimit(RLIMIT_CPU, seconds, seconds + 2);
    setLimit(RLIMIT_AS, bytes, bytes);
    setLimit(RLIMIT_CORE, 0, 0);
}

void abandonLimitedProcesses() {
    abandoned = true;
}

} // namespace fusion
