#pragma once

#include <QByteArray>
#include <QStringList>

#include <chrono>

class QProcess;

// Work on untrusted bytes, in a child process that may crash or run away without harm to this one.
namespace fusion {

struct ProcessLimits {
    std::chrono::seconds processorTime{30};
    int megabytes = 1024;
};

struct LimitedOutcome {
    enum class Ending { Exited, NotStarted, OutOfTime, Crashed };

    Ending ending = Ending::Exited;
    int status = 0;
    QByteArray output; ///< For NotStarted, the reason.
};

/// Starts the desktop program with the arguments, gives it the input, and blocks until it has ended.
LimitedOutcome runLimited(QStringList arguments, const QByteArray& input, const ProcessLimits& limits);

/// In that child: puts it under the limits that runLimited() added to its arguments.
void adoptLimits(const QStringList& arguments);
/// For runLimited(): keeps the child out of reach of Ctrl+C.
void prepareLimitedChild(QProcess& child);
/// Whether a child that crashed with this status was stopped by its limit on time.
bool isOutOfTimeStatus(int status);

/// For a program that is leaving: runLimited() ends its child and returns, now and from now on.
void abandonLimitedProcesses();

/// The calling thread, and the processes that it starts, give way to the others from now on.
void lowerThreadPriority();

} // namespace fusion
