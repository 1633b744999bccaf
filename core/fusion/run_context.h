#pragma once

#include "core/fusion/seating/assigner.h"
#include "core/runs/run_event.h"

#include <functional>

namespace fusion {

class Budget;
class KeptAnswers;
class ModelRegistry;
class TurnMemory;
class Upstream;

/// What all runs share. The gateway owns each of them.
struct Services {
    Clock& clock;
    Upstream& upstream;
    ModelRegistry& registry;
    Budget& budget;
    TurnMemory& memory;
    KeptAnswers& keptAnswers;
};

/// What the stages of one run share. Its pipeline owns it.
struct RunContext {
    Services services;
    SettingsVersion settings;
    std::string runId;
    std::function<void(RunEvent::What)> report;
    bool humanTurn = false;
    bool trial = false;   ///< Part of an evaluation, so outside the call limits.
    bool counted = false; ///< Its next calls count against those limits.
    Needs needs;
    std::map<Role, std::string> seated; ///< Who holds each role now.
};

} // namespace fusion
