#include "tests/support/system.h"

#include <QFile>

#include <sys/socket.h>

#include <csignal>

namespace fusion {

void skipOnWindows(const char*) {}

void skipUnderWine(const char*) {}

QProcessEnvironment environmentWithHome(const QString& home) {
    QProcessEnvironment environment;
    environment.insert("HOME", home);
    return environment;
}

void askToStop(QProcess& process) {
    process.terminate();
}

void killProcess(qint64 id) {
    ::kill(static_cast<pid_t>(id), SIGKILL);
}

bool isPrivate(const QString& path) {
    return (QFile::permissions(path) & QFile::Permissions(0x77)) == 0;
}

void resetOnClose(qintptr socket) {
    const linger atOnce{.l_onoff = 1, .l_linger = 0};
    setsockopt(static_cast<int>(socket), SOL_SOCKET, SO_LINGER, &atOnce, sizeof atOnce);
}

} // namespace fusion
