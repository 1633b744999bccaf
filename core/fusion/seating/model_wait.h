#pragma once

#include "core/upstream/models/model_registry.h"

namespace fusion {

/// Takes the step once the providers' lists have loaded, which may be now, or after 15 s without them. It is dropped
/// if the context goes first.
void whenModelsAreKnown(ModelRegistry& registry, Clock& clock, QObject& context, const std::function<void()>& step);

} // namespace fusion
