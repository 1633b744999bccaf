#pragma once

#include <QStringList>

#include <expected>

// What starts a program at login: a file, or a value in the registry. An error is the system's word for the cause.
namespace fusion {

/// Where the entry is kept, to tell the user.
QString loginEntryPlace();
/// False too if the system's own settings have switched the entry off.
bool hasLoginEntry();
/// `command` is the program and its arguments.
std::expected<void, QString> writeLoginEntry(const QStringList& command);
/// It is no error if there is none.
std::expected<void, QString> removeLoginEntry();

} // namespace fusion
