#pragma once

#include <QStringList>

// The content of the login entry, on the systems where it is a file.
namespace fusion {

QByteArray loginFileText(const QStringList& command);
bool isSwitchedOff(const QByteArray& text);

} // namespace fusion
