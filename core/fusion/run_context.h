#pragma once

#include "core/fusion/seating/assigner.h"
#include "core/runs/run_event.h"
#include "core/upstream/calls/spending_gate.h"

#include <functional>

namespace fusion {

class Budget;
class KeptAnswers;
class ModelRegistry;
class SeatingCache;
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
    SeatingCache& seatings;
};

/// What the stages of one run share. Its pipeline owns it.
struct RunContext {
    Services services;
    SettingsVersion settings;
    std::string runId;
    bool trial = false; ///< Part of an evaluation, so outside the call limits.
    std::optional<std::string> routeOverride;
    WallTime startedAt = services.clock.now();
    SteadyTime start = services.clock.steadyNow();

    std::string project;
    std::string keyName;
    std::function<void(RunEvent::What)> report;
    std::optional<RoundKind> consultation;
    bool humanTurn = false;
    bool streams = false;
    bool local = false;   ///< All its models run on this machine, where slow is normal and costs nothing.
    bool counted = false; ///< Its next calls count against the call limits.
    Needs needs;
    std::size_t conversationHash = 0;          ///< Keeps a conversation's calls on one of a provider's keys.
    std::map<std::string, std::string> seated; ///< The model that holds each seat now.

    std::map<std::string, std::string> seatedWorkers() const {
        auto workers = seated;
        std::erase_if(workers, [](const auto& seat) { return isActingSeat(seat.first); });
        return workers;
    }
    CallPurpose purposeOf(std::string role) const { return {runId, std::move(role), counted, project, keyName}; }
    Milliseconds age() const { return services.clock.steadyNow() - start; }
    /// Clients give up soon after this: the wait for a stream's first content, or else for the whole reply.
    std::chrono::seconds patience() const { return std::chrono::seconds(local ? 1800 : streams ? 570 : 280); }
    Milliseconds timeLeft() const { return patience() - age(); }
};

/// What workers leave of the client's patience.
constexpr Milliseconds timeKeptForJudge = std::chrono::seconds(60);

} // namespace fusion
