#pragma once

#include "core/chat/error.h"

#include <QStringList>

// Starting at login, by writing and removing the login entry.
namespace fusion {

bool startsAtLogin();
/// `command` is the program and its arguments.
Result<void> startAtLogin(const QStringList& command);
Result<void> stopStartingAtLogin();

} // namespace fusion
