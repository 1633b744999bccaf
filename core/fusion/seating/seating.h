#pragma once

#include "core/fusion/run_context.h"

namespace fusion {

/// Who takes part in one run.
struct Seating {
    Assignment assignment;
    std::map<Role, ModelInfo> models;
    Role acting = Role::Single;
    std::vector<std::string> warnings;

    const ModelInfo& actingModel() const { return models.at(acting); }
};

/// Seats the acting model, and the workers too if a panel meets. A conversation's own acting model keeps
/// its seat while it is allowed and fits, unless the role is pinned.
Result<Seating> seatModels(const RunContext& context, bool panel, Role acting, const std::optional<std::string>& kept);

/// Seats the one model that the client named.
Seating seatDirectly(ModelInfo model);

} // namespace fusion
