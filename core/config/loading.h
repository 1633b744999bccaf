#pragma once

#include "core/chat/error.h"
#include "core/config/file/yaml_reader.h"
#include "core/config/secrets/secrets.h"
#include "core/config/settings.h"

#include <QString>

namespace fusion {

struct LoadedSettings {
    Settings settings;
    std::vector<std::string> warnings; ///< Such as an unknown key, with the nearest known one.
};

/// What an empty configuration gives.
Settings defaultSettings();

/// Checks a document and fills in the defaults, presets and secrets. The error's field is the key at fault.
Result<LoadedSettings> resolveSettings(const ConfigFile& file, const Secrets& secrets = {});

/// Refuses a file that a newer version of the program wrote.
Result<void> checkFormat(const ConfigFile& file);

} // namespace fusion
