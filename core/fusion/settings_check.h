#pragma once

#include "core/upstream/upstream.h"

#include <QFuture>

namespace fusion {

/// Tests each provider, and looks in their lists for the models that roles and aliases name. It gives the `providers`
/// and the `faults` of `check --json`.
QFuture<json::object> checkSettings(Upstream& upstream, const SettingsVersion& settings);

} // namespace fusion
