#pragma once

#include "core/upstream/models/model_facts.h"

#include <span>

namespace fusion {

enum class Health { Unknown, Healthy, Unhealthy };
constexpr auto enumNames(Health) {
    return std::to_array<std::string_view>({"unknown", "healthy", "unhealthy"});
}

/// What is known of one provider's model. An empty optional means that nobody knows.
struct ModelInfo {
    std::string provider;
    std::string id;   ///< As the provider knows it.
    std::string name; ///< provider/id.
    Protocol protocol = Protocol::Chat;

    std::vector<std::string> tokens; ///< nameTokens() of the id without any relay's prefix.
    std::vector<int> version;        ///< The version in the id, such as {4, 6}. Dates and sizes are not part of it.
    std::string family;              ///< Never empty: an unknown model is of the family that its name starts with.
    std::string maker;               ///< Never empty, likewise.

    bool chat = true; ///< False for embedding, rerank, speech and image models.
    bool enabled = true;
    bool local = false;
    std::optional<std::int64_t> contextWindow; ///< Or its limit on input, where that is lower.
    std::optional<std::int64_t> maxOutput;
    std::optional<bool> tools;
    std::optional<bool> vision;
    std::optional<Price> price; ///< With the provider's multiplier applied. Zero for a local model.
    std::optional<std::chrono::sys_days> released;
    bool deprecated = false; ///< By this provider, or else by its maker.

    std::optional<double> strength; ///< On the scale of the Epoch Capabilities Index.
    enum class StrengthSource { Name, Table, Measured } strengthSource = StrengthSource::Name;
    bool specialised = false; ///< Made for research, search or the like, or of a premium tier. Only a pin seats it.
    std::string line;         ///< What its name shares with its other versions, aliases and snapshots.
    double tier = 0;          ///< The strength that its tier word or size costs it beside its flagship.

    Health health = Health::Unknown;
    std::string healthDetail;               ///< Why it is unhealthy.
    std::optional<Milliseconds> firstToken; ///< Its speed, from recent calls.
    std::optional<double> tokensPerSecond;
};

constexpr auto enumNames(ModelInfo::StrengthSource) {
    return std::to_array<std::string_view>({"name", "table", "measured"});
}

/// A snapshot of all models. It never changes, so any thread may hold it.
using ModelList = std::shared_ptr<const std::vector<ModelInfo>>;

/// The lower-case pieces of a name, split at punctuation and between letters and digits.
std::vector<std::string> nameTokens(std::string_view name);

/// An id in lower case, without a relay's prefix, and with dashes for dots.
std::string modelSpelling(std::string_view id);
/// The name under which sources are matched: the spelling without a release date.
std::string plainModelName(std::string_view id);

/// Empty for a model of no known family.
std::string_view knownMakerOf(std::string_view id);
std::string_view knownFamilyOf(std::string_view id);
/// The names under which models.dev knows a preset's provider, the best first.
std::span<const std::string> catalogueProvidersOf(const std::string& preset);

/// Whether a provider's error says that the model takes no tools at all.
bool saysToolsAreUnsupported(std::string_view message);

/// A model from its name, the settings and the built-in table. The `facts` of a list rank between those two.
ModelInfo describeModel(const ProviderSettings& provider, std::string_view id, const Settings& settings,
                        ModelFacts facts = {});

} // namespace fusion
