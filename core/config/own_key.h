#pragma once

#include "core/chat/error.h"

#include <QString>

#include <string>

namespace fusion {

enum class OwnKey { Client, Admin };

/// One of the gateway's keys, also from a configuration with a fault somewhere else: only the line that sets it must be
/// sound. The error is a fault that leaves it in doubt. It is empty when the gateway asks for no key.
Result<std::string> loadOwnKey(OwnKey which, const QString& configFile, const QString& dataFolder);

} // namespace fusion
