#pragma once

#include <QString>

// Where the programs are, and where they keep their files when no option names a place.
namespace fusion {

QString defaultConfigFile();
QString defaultDataFolder();

/// The file that a shell or a client must run for a command.
QString programPath();
/// The program beside it, which holds the window and the document reader.
QString desktopProgramPath();

} // namespace fusion
