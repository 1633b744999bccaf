#pragma once

#include "core/config/settings.h"
#include "core/text/json.h"

namespace fusion {

/// What one source says of a model.
struct ModelFacts {
    std::optional<bool> chat;
    std::optional<std::int64_t> contextWindow;
    std::optional<std::int64_t> maxOutput;
    std::optional<bool> tools;
    std::optional<bool> vision;
    std::optional<Price> price;
    std::optional<std::chrono::sys_days> released;
    std::optional<bool> deprecated;
    std::optional<std::int64_t> maxInput; ///< How much of that context window a prompt may take.

    /// Takes from a less trusted source whatever this one does not know.
    void fillFrom(const ModelFacts& other);

    bool operator==(const ModelFacts&) const = default;
};

/// Nothing unless both figures are there, and none is negative.
std::optional<Price> priceOf(std::optional<double> input, std::optional<double> output, std::optional<double> cached);

/// Reads a model's entry in the form of the models.dev catalogue, which the lists on disk use too.
ModelFacts catalogueFacts(const json::value& entry);
json::object catalogueEntry(const ModelFacts& facts);

/// Reads a model's entry in a provider's list. Providers agree on no field but the id.
ModelFacts listedFacts(const json::value& entry);

} // namespace fusion
