#pragma once

#include <QString>

// Where the program keeps its files when no option names a place.
namespace fusion {

QString defaultConfigFile();
QString defaultDataFolder();

} // namespace fusion
