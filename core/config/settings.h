#pragma once

#include "core/chat/protocol.h"
#include "core/config/panels.h"
#include "core/text/enum_names.h"
#include "core/text/json.h"
#include "core/time/clock.h"

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

// The configuration as the gateway uses it: checked, with defaults and presets filled in and secrets
// looked up. docs/configuration.md describes each key.
namespace fusion {

using Keywords = std::vector<std::string>;

/// A further client key, for a person or a job.
struct ClientKeySettings {
    std::string key;
    std::optional<double> dailyCostLimit;

    bool operator==(const ClientKeySettings&) const = default;
};

struct ServerSettings {
    std::string host;
    int port = 0;
    std::string apiKey; ///< Empty when the file says "none".
    std::string adminKey;
    std::vector<std::string> allowedHosts;
    std::vector<std::string> allowedOrigins;
    int maxBodyMb = 0;
    std::map<std::string, ClientKeySettings> keys;

    bool operator==(const ServerSettings&) const = default;
};

struct ProviderSettings {
    std::string name;
    std::string preset;
    Protocol protocol = Protocol::Chat;
    std::string baseUrl; ///< Normalised. endpointUrl() adds an endpoint such as "/models" to it.
    std::string apiKey;
    std::vector<std::string> spareKeys; ///< Tried in order when that one fails.
    std::vector<std::string> models;    ///< Empty: ask the provider.
    std::string proxy = "system";
    std::map<std::string, std::string> headers;
    json::object extraBody;
    std::optional<int> maxConcurrency;
    std::optional<Milliseconds> firstTokenTimeout;
    double priceMultiplier = 1;
    bool local = false; ///< From the preset: costs nothing, is never probed, and uses up no call limit.

    std::size_t keyCount() const { return spareKeys.size() + 1; }
    const std::string& key(std::size_t index) const { return index == 0 ? apiKey : spareKeys[index - 1]; }
    bool operator==(const ProviderSettings&) const = default;
};

/// US dollars for a million tokens.
struct Price {
    double input = 0;
    double output = 0;
    std::optional<double> cachedInput;
    std::vector<Price> tiers; ///< Of a prompt that is longer than a tier's `above`, that tier prices the whole call.
    std::int64_t above = 0;
    std::map<std::string, double> serviceTiers; ///< By how much a tier such as "priority" multiplies it, where known.

    bool operator==(const Price&) const = default;
};

struct ModelOverride {
    std::optional<bool> enabled;
    std::optional<Protocol> protocol;
    std::optional<std::string> family;
    std::optional<std::string> maker;
    std::optional<std::int64_t> contextWindow;
    std::optional<std::int64_t> maxOutput;
    std::optional<bool> tools;
    std::optional<bool> vision;
    std::optional<Price> price;
    std::optional<double> strength; ///< On the scale of the Epoch Capabilities Index.

    bool operator==(const ModelOverride&) const = default;
};

struct Alias {
    std::string pattern;
    std::string model;

    bool operator==(const Alias&) const = default;
};

enum class RouterScope { Latest, All };
constexpr auto enumNames(RouterScope) {
    return std::to_array<std::string_view>({"latest", "all"});
}

struct RouterSettings {
    Keywords criticalKeywords;
    Keywords complexKeywords;
    Keywords simpleKeywords;
    Keywords agentKeywords;
    Keywords pushbackKeywords;
    std::string complexWithTools; ///< The panel that a complexity keyword takes in a coding agent.
    int shortMessageChars = 0;
    RouterScope scope = RouterScope::Latest;

    bool operator==(const RouterSettings&) const = default;
};

struct AssignerSettings {
    int sameFamilyPenalty = 0;
    int sameMakerPenalty = 0;
    int unhealthyPenalty = 0;
    int cheapBonus = 0;
    Keywords cheapKeywords;
    int flagshipBonus = 0;
    Keywords flagshipKeywords;
    double strengthWeight = 0;
    double agePenalty = 0;
    double pricePenalty = 0;
    std::vector<std::string> include;
    std::vector<std::string> exclude;
};

enum class CheckpointMode { Critical, Always, Never };
constexpr auto enumNames(CheckpointMode) {
    return std::to_array<std::string_view>({"critical", "always", "never"});
}

constexpr bool isOn(CheckpointMode mode, std::string_view turnRoute) {
    return mode == CheckpointMode::Always || (mode == CheckpointMode::Critical && turnRoute == route::critical);
}

struct PanelSettings {
    int maxRetries = 0;
    int minWorkers = 0;
    int maxTokens = 0;
    CheckpointMode beforeEdit = CheckpointMode::Critical;
    CheckpointMode afterFailures = CheckpointMode::Critical;
};

enum class SectionsMode { Auto, Always, Never };
constexpr auto enumNames(SectionsMode) {
    return std::to_array<std::string_view>({"auto", "always", "never"});
}

struct JudgeSettings {
    double convergenceThreshold = 0;
    std::vector<std::string> sections;
    SectionsMode sectionsMode = SectionsMode::Auto;
    Milliseconds timeout{};
    Milliseconds thinkingTimeout{};
};

enum class OnLimit { Downgrade, Refuse };
constexpr auto enumNames(OnLimit) {
    return std::to_array<std::string_view>({"downgrade", "refuse"});
}

struct BudgetSettings {
    int hourlyCallLimit = 0;
    int dailyCallLimit = 0;
    double autoDowngradeAt = 0;
    std::optional<double> dailyCostLimit;
    std::optional<double> monthlyCostLimit;
    std::optional<std::int64_t> dailyTokenLimit;
    OnLimit onLimit = OnLimit::Refuse;
    Price unknownPrice; ///< Assumed for a model whose price nobody knows.
    std::string store;  ///< The address of a team's store. Empty for this machine alone.
    std::map<std::string, std::optional<double>> keyLimits; ///< From `server.keys`.
};

struct PrivacySettings {
    bool maskSecrets = true;
};

enum class CatalogueRefresh { Weekly, Never };

constexpr auto enumNames(CatalogueRefresh) {
    return std::to_array<std::string_view>({"weekly", "never"});
}

struct CatalogueSettings {
    CatalogueRefresh refresh = CatalogueRefresh::Weekly;
};

enum class ProbeMode { Candidates, All, Off };
constexpr auto enumNames(ProbeMode) {
    return std::to_array<std::string_view>({"candidates", "all", "off"});
}

struct HealthSettings {
    Milliseconds interval{};
    Milliseconds timeout{};
    ProbeMode probe = ProbeMode::Candidates;
};

struct LoggingSettings {
    bool enabled = true;
    std::string dir; ///< Absolute; empty for runs/ in the data folder.
    int retentionDays = 0;
    int maxSizeMb = 0;
};

struct AgentSettings {
    int maxConcurrentRuns = 0;
    int publicRunsPerMinute = 0;
    int publicRunsPerDay = 0;
};

/// Either a command, which is spoken to over stdio, or a URL.
struct McpServerSettings {
    std::string name;
    std::string command;
    std::vector<std::string> args;
    std::map<std::string, std::string> env;
    std::string folder; ///< Where the command runs: beside the configuration file.
    std::string url;
    std::map<std::string, std::string> headers;
};

struct Settings {
    std::int64_t version = 0; ///< Its row in the history of settings.
    ServerSettings server;
    std::vector<ProviderSettings> providers;
    std::map<std::string, ModelOverride> models; ///< By provider/id.
    std::vector<Alias> aliases;                  ///< The first that matches applies.
    RouterSettings router;
    AssignerSettings assigner;
    std::map<std::string, RoleSpec, std::less<>> roles; ///< The built-in ones and the user's.
    std::vector<PanelSpec> panels;                      ///< The built-in ones first.
    TimeLimits fast;
    TimeLimits critical;
    PanelSettings panel;
    JudgeSettings judge;
    BudgetSettings budget;
    PrivacySettings privacy;
    CatalogueSettings catalogue;
    HealthSettings health;
    LoggingSettings logging;
    AgentSettings agents;
    std::map<std::string, McpServerSettings> mcpServers;

    const ProviderSettings* provider(std::string_view name) const {
        const auto found = std::ranges::find(providers, name, &ProviderSettings::name);
        return found == providers.end() ? nullptr : &*found;
    }

    /// By its model name, such as fusion-vote.
    const PanelSpec* panelNamed(std::string_view name) const {
        const auto found = std::ranges::find(panels, name, &PanelSpec::name);
        return found == panels.end() ? nullptr : &*found;
    }
};

/// Published settings never change, so a run keeps the ones that it started with.
using SettingsVersion = std::shared_ptr<const Settings>;

} // namespace fusion
