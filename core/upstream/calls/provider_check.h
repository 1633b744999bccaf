#pragma once

#include "core/upstream/upstream.h"

#include <QFuture>

namespace fusion {

/// The role under which the ledger records a check.
constexpr std::string_view checkRole = "check";

/// How far the test of a provider got.
struct ProviderReport {
    std::string url;               ///< The endpoint for calls, as it is after normalising.
    std::vector<ModelInfo> models; ///< All that it lists, or that its settings name.
    std::string model;             ///< The id of the one that was asked, if it came to that.
    Milliseconds time{};           ///< How long that model took to answer.
    std::optional<Error> error;    ///< Empty if the provider works with each of its keys.
};

/// Loads a provider's models and asks a cheap one for a word, by the path that real calls take. The provider
/// need not be among the settings, and its health is not touched. Call it on Upstream's thread.
QFuture<ProviderReport> checkProvider(Upstream& upstream, ProviderSettings provider, SettingsVersion settings);

} // namespace fusion
