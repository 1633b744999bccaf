#pragma once

#include "core/eval/tune/tuning.h"

namespace fusion {

/// What a tuning adds to the configuration.
struct TunedSettings {
    json::object panel;
    std::map<std::string, double> strengths; ///< By provider/id.
};

/// Without "fusion-".
std::string barePanelName(const std::string& name);
Result<void> checkPanelName(const std::string& name);

/// `served` are the providers' models. Those of the panel must be among them, and any other gets no strength.
Result<TunedSettings> tunedSettings(const Tuning& tuning, const std::vector<std::string>& served,
                                    const Settings& settings);

void applyTuned(const TunedSettings& tuned, const std::string& name, json::value& document);

/// A running gateway sees the file change. It gives the backup's path, if one was made.
Result<QString> saveTuned(const TunedSettings& tuned, const std::string& name, const QString& configFile,
                          const QString& dataFolder, WallTime now);

} // namespace fusion
