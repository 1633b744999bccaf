#pragma once

#include <QMap>
#include <QStringList>

#include <string>

namespace fusion {

/// Tells a process from any that gets its id later, and outlasts becomeProgram(). Empty once it has ended.
std::string processIdentity(qint64 id);

/// Turns this process into the program, which so gets the terminal and the signals, and gives the exit status.
/// It returns only if that fails, with the cause.
QString becomeProgram(const QString& program, const QStringList& arguments, const QMap<QString, QString>& variables);

} // namespace fusion
