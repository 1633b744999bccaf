#pragma once

#include <QProcess>

#include <expected>

// A child process: what it is given, and how it ends together with whatever it starts.
namespace fusion {

/// What any program needs of our environment. The rest may hold providers' keys.
QProcessEnvironment inheritedEnvironment();
/// For a command that gets nothing but a folder, which is its home too.
QProcessEnvironment environmentWithin(const QString& folder);
void startInShell(QProcess& process, const QString& command);
/// As start(). On Windows it also finds scripts such as npx.cmd, and their arguments stay text. A failure that is
/// known before the start is returned, and QProcess reports the others.
[[nodiscard]] std::expected<void, QString> startProgram(QProcess& process, const QString& program,
                                                        const QStringList& arguments);
/// As startDetached(): it outlives this process, and the terminal's Ctrl+C does not reach it.
bool startApart(QProcess& process, qint64& id);

enum class GroupEnding { Asked, Forced };

/// Call it before start(). The group's id is then the process's.
void startInOwnGroup(QProcess& process);
/// Does nothing for the id 0, which a process that did not start has.
void endProcessGroup(qint64 id, GroupEnding ending);

} // namespace fusion
