#pragma once

#include "core/config/loading.h"

namespace fusion {

/// The settings that a configuration file with these bytes gives.
inline Result<LoadedSettings> parseSettings(std::string_view bytes, const QString& fileName) {
    return readConfigFile(bytes, fileName).and_then([](const ConfigFile& file) { return resolveSettings(file); });
}

} // namespace fusion
