#pragma once

#include <QProcess>

// A child process: what it is given, and how it ends together with whatever it starts.
namespace fusion {

/// What any program needs of our environment. The rest may hold providers' keys.
QProcessEnvironment inheritedEnvironment();
/// For a command that gets nothing but a folder, which is its home too.
QProcessEnvironment environmentWithin(const QString& folder);
void startInShell(QProcess& process, const QString& command);

enum class GroupEnding { Asked, Forced };

/// Call it before start(). The group's id is then the process's.
void startInOwnGroup(QProcess& process);
/// Does nothing for the id 0, which a process that did not start has.
void endProcessGroup(qint64 id, GroupEnding ending);

} // namespace fusion
