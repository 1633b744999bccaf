#include "core/fusion/seating/seating.h"

#include "core/text/text.h"
#include "core/upstream/models/model_registry.h"

namespace fusion {
namespace {

std::optional<std::string> sharedFamilyWarning(const std::map<Role, ModelInfo>& models) {
    for (const Role first : workerRoles) {
        for (const Role second : workerRoles) {
            if (first < second && models.at(first).family == models.at(second).family) {
                return Text::tr("%1 and %2 are both of the %3 family, so they may make the same mistakes. Add models "
                                "from another maker.")
                    .arg(roleTitle(first), roleTitle(second), models.at(first).family);
            }
        }
    }
    return std::nullopt;
}

} // namespace

Result<Seating> seatModels(const RunContext& context, bool panel, Role acting, const std::optional<std::string>& kept) {
    const ModelList models = context.services.registry.models();
    const Assigner assigner(*models, *context.settings, context.needs);
    const bool keeps = kept && context.settings->roles.at(acting).model.empty() && assigner.mayKeep(*kept);

    // A plain tool step makes no choice, so it needs no score table.
    Result<Assignment> assignment = Assignment{{.role = acting}};
    if (!keeps || panel || context.humanTurn)
        assignment = assigner.assign(panel ? std::span<const Role>(panelRoles) : std::span(&acting, 1));
    if (!assignment) {
        if (assignment.error().kind == ErrorKind::Configuration) {
            for (const auto& [provider, error] : context.services.registry.listErrors())
                assignment.error().message += "\n" + provider + ": " + error.message;
        }
        return std::unexpected(assignment.error());
    }
    if (keeps)
        assignment->back().model = *kept;

    Seating seating{.assignment = std::move(*assignment), .acting = acting};
    for (const RoleChoice& choice : seating.assignment) {
        // The registry may be ahead of the settings that this run keeps.
        const std::optional<ModelInfo> model = assigner.find(choice.model);
        if (!model || !context.settings->provider(model->provider)) {
            return std::unexpected(Error{ErrorKind::Unavailable, 503,
                                         Text::tr("The providers changed during this request. Send it again."), true});
        }
        seating.models.emplace(choice.role, *model);
    }
    if (auto warning = panel ? sharedFamilyWarning(seating.models) : std::nullopt)
        seating.warnings.push_back(std::move(*warning));
    return seating;
}

Seating seatDirectly(ModelInfo model) {
    Seating seating{.assignment = {{.role = Role::Single, .model = model.name, .pinned = true}}};
    seating.models.emplace(Role::Single, std::move(model));
    return seating;
}

} // namespace fusion
