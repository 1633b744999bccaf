#pragma once

#include "core/config/strategy_table.h"
#include "core/time/clock.h"

#include <optional>
#include <string>
#include <vector>

// Roles and panels as values. The built-in ones are rows of the same tables as the user's own.
namespace fusion {

/// The names of the built-in roles. Single answers alone, when no panel meets.
namespace role {
inline constexpr const char* architect = "architect";
inline constexpr const char* implementer = "implementer";
inline constexpr const char* critic = "critic";
inline constexpr const char* judge = "judge";
inline constexpr const char* single = "single";
inline constexpr std::array builtIn{architect, implementer, critic, judge, single};
} // namespace role

/// A route is the model name of the panel that answers, or "direct" for a real model that the client named.
namespace route {
inline constexpr const char* prefix = "fusion-";
inline constexpr const char* single = "fusion-single";
inline constexpr const char* fast = "fusion-fast";
inline constexpr const char* critical = "fusion-critical";
inline constexpr const char* review = "fusion-review";
inline constexpr const char* vote = "fusion-vote";
inline constexpr const char* cascade = "fusion-cascade";
inline constexpr const char* direct = "direct";
} // namespace route

constexpr bool isFused(std::string_view taken) {
    return taken != route::single && taken != route::direct;
}

struct WeightedKeyword {
    std::string keyword;
    int weight = 0;

    bool operator==(const WeightedKeyword&) const = default;
};

struct RoleSpec {
    std::string name;                ///< Empty on a seat that names no role.
    std::vector<std::string> models; ///< Pinned, in order of preference. Empty for "auto".
    std::optional<double> temperature;
    std::string effort;
    std::vector<WeightedKeyword> keywords;
    std::string prompt; ///< The user's own; empty for the built-in one.
};

struct TimeLimits {
    Milliseconds timeout{};
    Milliseconds deadline{};
    Milliseconds grace{};
};

/// Stands for a seat that the assigner fills by score alone.
inline constexpr const char* autoSeat = "auto";
constexpr std::size_t mostWorkers = 8;

struct PanelSpec {
    std::string name; ///< The model name, such as fusion-vote.
    StrategySpec strategy;
    std::vector<std::string> workers; ///< Each a role, a provider/id, or "auto".
    std::string judge;                ///< The same, or empty for none.
    TimeLimits limits;
};

/// Which of the assigner's bonuses a seat gives.
enum class Bonus { None, Cheap, Flagship };

/// One place on a panel, with all that the assigner and the call need to know of it.
struct SeatSpec {
    std::string name; ///< Unique on its panel: the worker's role, worker-N, "judge" or "single".
    RoleSpec role;
    Bonus bonus = Bonus::None;
    bool worker = false; ///< It is kept unlike the other workers.
    bool answers = true; ///< It gets the client's own request, and so must support its tools and size.
};

struct Settings;

std::vector<SeatSpec> workerSeats(const PanelSpec& panel, const Settings& settings);
std::optional<SeatSpec> judgeSeat(const PanelSpec& panel, const Settings& settings);
/// The workers, and then the judge.
std::vector<SeatSpec> panelSeats(const PanelSpec& panel, const Settings& settings);
/// The seat of the role "judge" or "single", or that of any other role as an adviser.
SeatSpec roleSeat(const std::string& name, const Settings& settings);
/// A seat for each built-in role, as the settings page and the health checks fill them.
std::vector<SeatSpec> builtInSeats(const Settings& settings);

/// Whether a seat's name is that of the model that acts: the judge, or the single model.
constexpr bool isActingSeat(std::string_view name) {
    return name == role::judge || name == role::single;
}

/// Replaces each pinned model, of a role or on a panel, by what `change` gives: a model, or "auto".
void changePins(Settings& settings, const std::function<std::string(const std::string& pin)>& change);

} // namespace fusion
