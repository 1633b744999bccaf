#pragma once

#include "core/config/settings.h"
#include "core/server/response_store.h"
#include "core/text/json.h"

#include <functional>

namespace fusion {

class AgentRuntime;
class Budget;
class Dispatcher;
class HttpResponse;
class ModelRegistry;
class RunHistory;
class SettingsStore;
class Upstream;

/// What the routes work with. The gateway owns all of it.
struct Backend {
    Clock& clock;
    Dispatcher& dispatcher;
    ModelRegistry& registry;
    Upstream& upstream;
    Budget& budget;
    RunHistory& history;
    AgentRuntime& agents;
    SettingsStore& settingsStore;
    std::string instanceId;
    std::function<json::object()> describeGateway; ///< For /admin/status.
    SettingsVersion settings;
    bool paused = false;
    bool draining = false;
    std::function<void(HttpResponse&, std::string_view body)> serveLink; ///< For /admin/link.
    ResponseStore responses{};
};

} // namespace fusion
