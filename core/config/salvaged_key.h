#pragma once

#include <QString>

#include <optional>
#include <string>

namespace fusion {

enum class OwnKey { Client, Admin };

/// One of the gateway's keys, from a configuration with a fault somewhere else: only the line that sets it must be
/// sound. None if the fault leaves it in doubt. It is empty when the gateway asks for no key.
std::optional<std::string> salvagedKey(OwnKey which, const QString& configFile, const QString& dataFolder);

} // namespace fusion
