#pragma once

#include "core/upstream/models/model_info.h"

namespace fusion {

/// Why a model gets a seat only by a pin, or when nothing else is there. The later, the less welcome.
enum class Reserve { No, Alias, Outdated, Dear };

struct Entrant {
    const ModelInfo* model;
    Reserve reserve = Reserve::No;
};

/// Whether it is an enabled chat model that is not specialised, within assigner.include and assigner.exclude.
bool isAllowed(const ModelInfo& model, const Settings& settings);

/// The allowed models, each judged beside the others. It refers to `models`.
std::vector<Entrant> fieldOf(const std::vector<ModelInfo>& models, const Settings& settings);

/// Whether two calls to the model cost clearly less than one to the judge. Without prices, the tier or size decides.
bool isClearlyCheaper(const ModelInfo& model, const ModelInfo& judge);

/// Voters further apart than this do worse than the stronger one alone.
constexpr double nearStrength = 5;

} // namespace fusion
