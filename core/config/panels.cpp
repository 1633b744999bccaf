#include "core/config/panels.h"

#include "core/config/settings.h"

#include <format>

namespace fusion {
namespace {

/// A seat that names no role has no prompt, and is scored by the keywords of the role that is most like it.
RoleSpec roleOf(const std::string& seat, const char* likeRole, const Settings& settings) {
    if (const auto named = settings.roles.find(seat); named != settings.roles.end())
        return named->second;
    return {.models = seat == autoSeat ? std::vector<std::string>() : std::vector{seat},
            .keywords = settings.roles.at(likeRole).keywords};
}

} // namespace

std::vector<SeatSpec> workerSeats(const PanelSpec& panel, const Settings& settings) {
    const WorkerJob job = panel.strategy.workerJob;
    const char* likeRole = job == WorkerJob::AnswerWell      ? role::judge
                           : job == WorkerJob::AnswerCheaply ? role::single
                                                             : role::architect;
    std::vector<SeatSpec> seats;
    for (const std::string& worker : panel.workers) {
        const bool ownName = settings.roles.contains(worker) && !isActingSeat(worker) &&
                             !std::ranges::contains(seats, worker, &SeatSpec::name);
        seats.push_back({.name = ownName ? worker : std::format("worker-{}", seats.size() + 1),
                         .role = roleOf(worker, likeRole, settings),
                         .bonus = job == WorkerJob::AnswerWell ? Bonus::Flagship : Bonus::Cheap,
                         .worker = true,
                         .answers = panel.strategy.workersAnswer()});
    }
    return seats;
}

std::optional<SeatSpec> judgeSeat(const PanelSpec& panel, const Settings& settings) {
    if (panel.judge.empty())
        return std::nullopt;
    if (panel.workers.empty() && panel.judge != role::judge)
        return SeatSpec{role::single, roleOf(panel.judge, role::single, settings)};
    return SeatSpec{role::judge, roleOf(panel.judge, role::judge, settings), Bonus::Flagship};
}

std::vector<SeatSpec> panelSeats(const PanelSpec& panel, const Settings& settings) {
    std::vector<SeatSpec> seats = workerSeats(panel, settings);
    if (std::optional<SeatSpec> judge = judgeSeat(panel, settings))
        seats.push_back(std::move(*judge));
    return seats;
}

SeatSpec roleSeat(const std::string& name, const Settings& settings) {
    const bool adviser = !isActingSeat(name);
    return {.name = name,
            .role = settings.roles.at(name),
            .bonus = adviser               ? Bonus::Cheap
                     : name == role::judge ? Bonus::Flagship
                                           : Bonus::None,
            .worker = adviser,
            .answers = !adviser};
}

std::vector<SeatSpec> builtInSeats(const Settings& settings) {
    std::vector<SeatSpec> seats;
    seats.reserve(role::builtIn.size());
    for (const char* name : role::builtIn)
        seats.push_back(roleSeat(name, settings));
    return seats;
}

void changePins(Settings& settings, const std::function<std::string(const std::string&)>& change) {
    for (auto& [name, spec] : settings.roles) {
        std::ranges::transform(spec.models, spec.models.begin(), change);
        std::erase(spec.models, autoSeat);
    }
    const auto changeSeat = [&](std::string& seat) {
        if (seat.contains('/'))
            seat = change(seat);
    };
    for (PanelSpec& panel : settings.panels) {
        std::ranges::for_each(panel.workers, changeSeat);
        changeSeat(panel.judge);
    }
}

} // namespace fusion
