#pragma once

#include "core/config/settings_store.h"
#include "core/fusion/replay/past_turns.h"
#include "core/gateway/link/call.h"
#include "core/upstream/calls/provider_check.h"

namespace fusion {

/// The running settings as the file spells them.
struct WrittenSettings {
    json::value document;
    bool fileIsUnusable = false;
};

namespace calls {

inline constexpr Call<Result<WrittenSettings>()> writtenSettings{"written_settings"};
/// Unlike the running settings, they are not confined to the demo's models.
inline constexpr Call<Settings()> savedSettings{"saved_settings"};
inline constexpr Call<Result<Publication>(SettingsDraft draft, OtherChanges others)> publishSettings{
    "publish_settings"};
/// The newest versions first.
inline constexpr Call<std::vector<VersionRecord>()> settingsHistory{"settings_history"};
inline constexpr Call<Result<Publication>(std::int64_t version)> rollBackSettings{"roll_back_settings"};
inline constexpr Call<Result<std::vector<SettingChange>>(std::int64_t version)> changesOfRollBack{
    "changes_of_roll_back"};
inline constexpr Call<std::vector<PastTurn>()> pastTurns{"past_turns"};
/// Tests a provider as it would be written in the file. The error is a fault in what is written.
inline constexpr Call<Result<ProviderReport>(json::value provider)> checkProvider{"check_provider"};

} // namespace calls
} // namespace fusion
