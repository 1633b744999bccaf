#pragma once

#include "core/config/file/yaml_reader.h"
#include "core/config/settings.h"

namespace fusion {

class Storage;

/// Decides whether the limits under `logging` are the user's choice, so that runs may be deleted by them. It keeps
/// those that the data folder last ran with in clean_up.json. The gateway owns it.
class CleanUpConsent {
public:
    /// It waits for the database, so it is for start-up.
    explicit CleanUpConsent(Storage& storage);

    /// Why nothing may be deleted under this file. If there is no reason, its limits are remembered.
    std::optional<std::string> review(const ConfigFile& file, const LoggingSettings& logging);
    /// For a command, which deletes nothing but may save runs that are meant to be kept for longer.
    void noteCommand(const ConfigFile& file, const LoggingSettings& logging);

private:
    struct Limits {
        std::string file; ///< The one in which taking a limit out is a choice. None once it has been found empty.
        std::string dir;
        std::int64_t retentionDays = 0;
        std::int64_t maxSizeMb = 0;

        bool operator==(const Limits&) const = default;
    };

    std::vector<std::string> limitsLostIn(const ConfigFile& file, const LoggingSettings& logging) const;
    void remember(Limits limits);

    QString record_;
    Limits last_;
    bool hasUnexplainedRuns_ = false; ///< They were there before any limits were remembered.
};

} // namespace fusion
