#pragma once

#include "core/upstream/calls/spending_gate.h"

namespace fusion {

/// The provider's own figure, else tokens times the price, else tokens times the assumed price.
Cost costOf(const Usage& usage, const std::optional<Price>& price, const Price& assumed);

/// Whether the model is local, or is known to cost nothing.
bool isFree(const ModelInfo& model);

/// What a call uses if the model writes all that it may.
Usage mostUsage(const ModelInfo& model, const CallSize& size);

} // namespace fusion
