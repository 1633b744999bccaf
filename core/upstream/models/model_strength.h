#pragma once

#include "core/upstream/models/model_info.h"

namespace fusion {

/// Sets a model's line, tier and strength, and whether it is specialised. Its version and date must be set.
/// The strength is that of resources/model_strength.json, or else is estimated from its relatives there.
void rateModel(ModelInfo& model, const std::optional<Price>& listPrice);

/// Whether nothing is known of its strength but what a stranger's name suggests.
bool strengthIsAGuess(const ModelInfo& model);

/// Whether two ids lead to one model: at two providers, or as an alias, a dated snapshot or another quantisation.
bool isSameModel(const ModelInfo& left, const ModelInfo& right);

/// Dollars for a million tokens, of which three in four are read.
constexpr double blendedPrice(const Price& price) {
    return (3 * price.input + price.output) / 4;
}

} // namespace fusion
