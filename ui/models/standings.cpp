#include "ui/models/standings.h"

#include "core/fusion/seating/assigner.h"

namespace fusion {

Standings standingsOf(const std::vector<ModelInfo>& models, const Settings& settings) {
    Standings standings;
    Result<Assignment> assignment = Assigner(models, settings).assign(builtInSeats(settings));
    if (!assignment) {
        standings.problem = assignment.error().message;
        // The scores help most when a pin has gone wrong and the user must choose again.
        Settings unpinned = settings;
        changePins(unpinned,
                   [&](const std::string& pin) { return Assigner(models, settings).find(pin) ? pin : autoSeat; });
        assignment = Assigner(models, unpinned).assign(builtInSeats(unpinned));
    }

    std::unordered_map<std::string_view, std::size_t> places;
    for (const ModelInfo& model : models) {
        places.emplace(model.name, standings.models.size());
        standings.models.push_back({model});
    }
    for (const auto& [model, reserve] : fieldOf(models, settings))
        standings.models[places.at(model->name)].reserve = reserve;
    for (RoleChoice& choice : std::move(assignment).value_or(Assignment{})) {
        const auto standingOf = [&](const std::string& name) -> RoleStanding& {
            return standings.models[places.at(name)].roles.at(ModelStanding::placeOf(choice.role));
        };
        if (places.contains(choice.model))
            standingOf(choice.model) = {.seated = true, .pinned = choice.pinned};
        for (const Candidate& candidate : choice.candidates)
            standingOf(candidate.model).candidate = candidate;
    }
    std::ranges::sort(standings.models, {}, [](const ModelStanding& standing) {
        const auto firstRole = std::ranges::find_if(standing.roles, &RoleStanding::seated) - standing.roles.begin();
        return std::pair(firstRole, std::string_view(standing.model.name));
    });
    return standings;
}

} // namespace fusion
