#include "core/platform/other_process.h"

#include "core/platform/child_process.h"
#include "core/platform/job_windows.h"
#include "core/platform/locations.h"

#include <format>

namespace fusion {

std::string processIdentity(qint64 id) {
    const OwnedHandle process(
        OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION | SYNCHRONIZE, FALSE, static_cast<DWORD>(id)));
    FILETIME start{};
    FILETIME unused{};
    if (!process || WaitForSingleObject(process.get(), 0) != WAIT_TIMEOUT ||
        !GetProcessTimes(process.get(), &start, &unused, &unused, &unused))
        return {};
    return std::format("{}.{}", start.dwHighDateTime, start.dwLowDateTime);
}

/// Windows cannot replace a process. So this one waits for the program, leaves Ctrl+C to it, and ends as it did.
QString becomeProgram(const QString& program, const QStringList& arguments, const QMap<QString, QString>& variables) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const auto& [name, value] : variables.asKeyValueRange())
        environment.insert(name, value);
    // Started from Explorer, this process got a console of its own, which would stay behind the window.
    if (DWORD only = 0; program == desktopProgramPath() && GetConsoleProcessList(&only, 1) == 1)
        FreeConsole();
    ProcessJob job;
    QProcess child;
    child.setProcessEnvironment(environment);
    child.setProcessChannelMode(QProcess::ForwardedChannels);
    child.setInputChannelMode(QProcess::ForwardedInputChannel);
    child.setCreateProcessArgumentsModifier([&job](QProcess::CreateProcessArguments* start) {
        start->flags &= ~CREATE_NO_WINDOW;
        job.admit(*start);
    });
    SetConsoleCtrlHandler([](DWORD event) -> BOOL { return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT; }, TRUE);
    if (const auto started = startProgram(child, program, arguments); !started)
        return started.error();
    if (!child.waitForStarted(-1))
        return child.errorString();
    child.waitForFinished(-1);
    // An editor or a browser that it opened is the user's.
    job.release();
    std::exit(child.exitCode());
}

} // namespace fusion
