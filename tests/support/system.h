#pragma once

#include <QProcess>

// What the tests need of the operating system.
namespace fusion {

/// On Windows it ends the current test as skipped, even from a helper.
void skipOnWindows(const char* reason);

/// The same, for what Windows does and Wine does not.
void skipUnderWine(const char* reason);

/// An otherwise empty environment, in which the program has this home, and .config and .local/share below it.
QProcessEnvironment environmentWithHome(const QString& home);

/// Asks a program to stop as a user would: with SIGTERM, or with Ctrl+C.
void askToStop(QProcess& process);
void killProcess(qint64 id);

/// Whether other users are kept out.
bool isPrivate(const QString& path);

/// Closing the socket then resets the connection.
void resetOnClose(qintptr socket);

} // namespace fusion
