#pragma once

#include "core/time/clock.h"

class QObject;

namespace fusion {

class AgentStore;
class Dispatcher;
class ModelRegistry;
class Upstream;

/// What all runs of agents share. Each of them outlives the runs.
struct AgentServices {
    Clock& clock;
    AgentStore& store;
    Dispatcher& dispatcher;
    Upstream& upstream;
    ModelRegistry& registry;
    QObject& channelKeeper;
};

} // namespace fusion
