#include "core/fusion/routing/model_names.h"

#include "core/fusion/turn/side_jobs.h"
#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {
namespace {

std::optional<NamedModel> virtualModel(std::string_view name, const Settings& settings) {
    if (name.starts_with(pickerPrefix))
        name.remove_prefix(pickerPrefix.size());
    if (settings.panelNamed(name))
        return NamedModel{.route = std::string(name)};
    return name == autoModel ? std::optional(NamedModel()) : std::nullopt;
}

Error unknownModel(std::string_view name, const std::vector<ModelInfo>& models, const Settings& settings) {
    constexpr std::size_t mostChoices = 24;
    std::vector<std::string> choices = virtualModels(settings);
    for (const ModelInfo& model : models) {
        if (model.chat && model.enabled && choices.size() < mostChoices)
            choices.push_back(model.name);
    }
    return {.kind = ErrorKind::NotFound,
            .status = 404,
            .message = Text::tr("There is no model “%1”. The choices include %2. GET /v1/models lists them all.")
                           .arg(firstBytes(name, 200), joined(choices, ", ")),
            .field = "model"};
}

} // namespace

std::vector<std::string> virtualModels(const Settings& settings) {
    std::vector<std::string> names{std::string(autoModel)};
    std::ranges::transform(settings.panels, std::back_inserter(names), &PanelSpec::name);
    return names;
}

Result<NamedModel> resolveModelName(std::string_view name, const std::vector<ModelInfo>& models,
                                    const Settings& settings) {
    if (const auto named = virtualModel(name, settings))
        return *named;
    if (!name.contains('/') || !settings.provider(name.substr(0, name.find('/')))) {
        const auto matches = [&](const Alias& alias) { return matchesPattern(alias.pattern, name); };
        if (const auto alias = std::ranges::find_if(settings.aliases, matches); alias != settings.aliases.end())
            name = alias->model;
        if (const auto named = virtualModel(name, settings))
            return *named;
    }
    const Assigner assigner(models, settings);
    std::optional<ModelInfo> model = assigner.find(name);
    if (!model && isSideJobModel(name))
        return NamedModel{.route = route::single};
    if (!model)
        return std::unexpected(settings.providers.empty() ? assigner.whyNoCandidate()
                                                          : unknownModel(name, models, settings));
    if (!model->enabled) {
        return std::unexpected(Error{.kind = ErrorKind::NotFound,
                                     .status = 404,
                                     .message = Text::tr("%1 is disabled in the settings.").arg(model->name),
                                     .field = "model"});
    }
    return NamedModel{route::direct, std::move(model)};
}

} // namespace fusion
