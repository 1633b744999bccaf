#pragma once

#include "core/upstream/models/model_info.h"

namespace fusion {

/// What is known of a model by its name alone, which may lack a provider. Its price is that of the settings, else of
/// the built-in table, else of resources/eval/retired_prices.json.
ModelInfo describeRecordedModel(const std::string& name, const Settings& settings);

} // namespace fusion
