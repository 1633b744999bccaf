#include "core/platform/child_process.h"

#include <csignal>

namespace fusion {

QProcessEnvironment inheritedEnvironment() {
    QProcessEnvironment environment;
    for (const char* name : {"HOME", "PATH", "USER", "LOGNAME", "SHELL", "LANG", "TMPDIR"}) {
        if (qEnvironmentVariableIsSet(name))
            environment.insert(name, qEnvironmentVariable(name));
    }
    return environment;
}

QProcessEnvironment environmentWithin(const QString& folder) {
    QProcessEnvironment environment;
    environment.insert("PATH", qEnvironmentVariable("PATH", "/usr/local/bin:/usr/bin:/bin"));
    environment.insert("LANG", "C.UTF-8");
    environment.insert("HOME", folder);
    environment.insert("TMPDIR", folder);
    return environment;
}

void startInShell(QProcess& process, const QString& command) {
    process.start("/bin/sh", {"-c", command});
}

std::expected<void, QString> startProgram(QProcess& process, const QString& program, const QStringList& arguments) {
    process.start(program, arguments);
    return {};
}

bool startApart(QProcess& process, qint64& id) {
    return process.startDetached(&id);
}

void startInOwnGroup(QProcess& process) {
    process.setUnixProcessParameters(QProcess::UnixProcessFlag::CreateNewSession |
                                     QProcess::UnixProcessFlag::ResetSignalHandlers);
}

void endProcessGroup(qint64 id, GroupEnding ending) {
    if (id > 0)
        ::kill(-static_cast<pid_t>(id), ending == GroupEnding::Forced ? SIGKILL : SIGTERM);
}

} // namespace fusion
