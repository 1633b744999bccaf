#include "core/platform/child_process.h"

#include "core/platform/command_line_windows.h"
#include "core/platform/job_windows.h"

#include <QDir>
#include <QStandardPaths>

#include <algorithm>
#include <map>
#include <mutex>

namespace fusion {
namespace {

std::mutex groupsMutex;
std::map<qint64, std::weak_ptr<ProcessJob>> groups;

QProcessEnvironment variablesNamed(std::initializer_list<const char*> names) {
    QProcessEnvironment environment;
    for (const char* name : names) {
        if (qEnvironmentVariableIsSet(name))
            environment.insert(name, qEnvironmentVariable(name));
    }
    return environment;
}

/// Without SystemRoot, a program cannot even open a socket.
QProcessEnvironment systemVariables() {
    return variablesNamed({"PATH", "PATHEXT", "SystemRoot", "SystemDrive", "windir", "ComSpec", "ProgramData",
                           "ProgramFiles", "ProgramFiles(x86)", "PROCESSOR_ARCHITECTURE"});
}

/// Windows itself would look in the current folder first, which may be a stranger's project, and only for an .exe.
QString foundProgram(const QString& program, const QString& folder) {
    if (QFileInfo(program).fileName() == program)
        return QStandardPaths::findExecutable(program);
    const QFileInfo file(QDir(folder), program);
    return QStandardPaths::findExecutable(file.fileName(), {file.absolutePath()});
}

void startCommandProcessor(QProcess& process, const QString& line) {
    std::array<wchar_t, MAX_PATH> system{};
    GetSystemDirectoryW(system.data(), system.size());
    process.setNativeArguments("/d /v:off /s /c \"" + line + '"');
    process.start(QString::fromWCharArray(system.data()) + "\\cmd.exe", {});
}

} // namespace

QProcessEnvironment inheritedEnvironment() {
    QProcessEnvironment environment = systemVariables();
    environment.insert(variablesNamed(
        {"USERPROFILE", "USERNAME", "HOME", "HOMEDRIVE", "HOMEPATH", "APPDATA", "LOCALAPPDATA", "TEMP", "TMP"}));
    return environment;
}

QProcessEnvironment environmentWithin(const QString& folder) {
    QProcessEnvironment environment = systemVariables();
    environment.insert("PYTHONUTF8", "1");
    for (const char* name : {"USERPROFILE", "HOME", "TEMP", "TMP"})
        environment.insert(name, QDir::toNativeSeparators(folder));
    return environment;
}

void startInShell(QProcess& process, const QString& command) {
    startCommandProcessor(process, command);
}

std::expected<void, QString> startProgram(QProcess& process, const QString& program, const QStringList& arguments) {
    const QString file = foundProgram(program, process.workingDirectory());
    if (file.isEmpty())
        return std::unexpected(qt_error_string(ERROR_FILE_NOT_FOUND));
    if (!file.endsWith(".cmd", Qt::CaseInsensitive) && !file.endsWith(".bat", Qt::CaseInsensitive)) {
        process.start(file, arguments);
        return {};
    }
    QString line = quotedWord(QDir::toNativeSeparators(file));
    for (const QString& argument : arguments)
        line += ' ' + quotedWord(argument);
    if (line.contains('\n') || line.contains('\r'))
        return std::unexpected(qt_error_string(ERROR_BAD_ARGUMENTS));
    // No quoting protects a percent sign, but what comes out of a variable is not expanded again.
    QProcessEnvironment environment = process.processEnvironment();
    if (environment.inheritsFromParent())
        environment = QProcessEnvironment::systemEnvironment();
    environment.insert("FUSION_SCRIPT_LINE", line);
    process.setProcessEnvironment(environment);
    startCommandProcessor(process, "%FUSION_SCRIPT_LINE%");
    return {};
}

bool startApart(QProcess& process, qint64& id) {
    // A job that this process is in may forbid leaving it.
    return std::ranges::any_of(std::array{CREATE_BREAKAWAY_FROM_JOB, 0}, [&](DWORD leaving) {
        process.setCreateProcessArgumentsModifier(
            [leaving](QProcess::CreateProcessArguments* arguments) { arguments->flags |= CREATE_NO_WINDOW | leaving; });
        return process.startDetached(&id);
    });
}

void startInOwnGroup(QProcess& process) {
    const auto job = std::make_shared<ProcessJob>();
    process.setCreateProcessArgumentsModifier([job](QProcess::CreateProcessArguments* arguments) {
        // With a hidden console of its own, it does not get our terminal's Ctrl+C.
        arguments->flags |= CREATE_NO_WINDOW;
        job->admit(*arguments);
    });
    QObject::connect(&process, &QProcess::started, &process, [&process, group = std::weak_ptr(job)] {
        const std::lock_guard guard(groupsMutex);
        std::erase_if(groups, [](const auto& entry) { return entry.second.expired(); });
        groups[process.processId()] = group;
    });
}

void endProcessGroup(qint64 id, GroupEnding ending) {
    // Windows has no way to ask a program that has neither a window nor our console.
    if (ending == GroupEnding::Asked)
        return;
    const std::lock_guard guard(groupsMutex);
    if (const std::shared_ptr<ProcessJob> job = std::exchange(groups[id], {}).lock())
        job->end();
}

} // namespace fusion
