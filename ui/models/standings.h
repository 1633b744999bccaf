#pragma once

#include "core/fusion/seating/field.h"
#include "core/runs/decisions.h"

#include <utility>

namespace fusion {

/// How one model stands for one role.
struct RoleStanding {
    std::optional<Candidate> candidate; ///< None if the assigner may not choose it.
    bool seated = false;                ///< It would get the role now.
    bool pinned = false;
};

/// A model, and how it stands for each built-in role.
struct ModelStanding {
    ModelInfo model;
    std::array<RoleStanding, role::builtIn.size()> roles;
    Reserve reserve = Reserve::No;

    static std::size_t placeOf(std::string_view name) {
        return std::ranges::find(role::builtIn, name) - role::builtIn.begin();
    }
    const RoleStanding& in(std::string_view name) const { return roles.at(placeOf(name)); }
    bool hasRole() const { return std::ranges::any_of(roles, &RoleStanding::seated); }
    /// Whether the assigner considers it at all.
    bool competes() const { return roles.front().candidate.has_value(); }
};

struct Standings {
    std::vector<ModelStanding> models; ///< Those with a role first, then by name.
    std::string problem;               ///< Why the roles cannot be filled, if so.
};

/// Runs the assigner, as for a request with no tools.
Standings standingsOf(const std::vector<ModelInfo>& models, const Settings& settings);

} // namespace fusion
