#include "core/platform/limited_process.h"

#include "core/platform/child_process.h"
#include "core/platform/locations.h"

#include <QCoreApplication>
#include <QDeadlineTimer>

#include <atomic>
#include <mutex>

namespace fusion {
namespace {

std::atomic_bool abandoned;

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
    prepareLimitedChild(child);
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
        return {.ending = isOutOfTimeStatus(child.exitCode()) ? OutOfTime : Crashed};
    return {.status = child.exitCode(), .output = child.readAllStandardOutput()};
}

void abandonLimitedProcesses() {
    abandoned = true;
}

} // namespace fusion
