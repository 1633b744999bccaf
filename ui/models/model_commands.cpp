#include "ui/models/model_commands.h"

#include "core/gateway/gateway_link.h"
#include "ui/settings/edit_settings.h"

namespace fusion {
namespace {

/// A list of pins keeps its other models. Null takes a key out, which brings back its default.
void setPin(json::value& document, const std::string& role, const ModelInfo& model, bool pinned) {
    const SettingPath path{"roles", role, "model"};
    const json::value& written = valueAt(document, path);
    json::array pins;
    if (pinned)
        pins.emplace_back(model.name);
    if (written.is_array()) {
        std::ranges::copy_if(written.get_array(), std::back_inserter(pins), [&](const json::value& pin) {
            return scalarText(pin) != model.name && scalarText(pin) != model.id;
        });
    }
    setValue(document, path, pins.empty() ? json::value() : written.is_array() ? json::value(pins) : pins.front());
}

SettingPath enabledPath(const ModelInfo& model) {
    return {"models", model.name, "enabled"};
}

QFuture<Result<void>> publishEdit(GatewayLink& link, std::function<void(json::value& document)> edit) {
    return editSettings(link, std::move(edit)).then([](const Result<Publication>& published) {
        return published.transform([](const Publication&) {});
    });
}

} // namespace

QFuture<Result<void>> enableModels(GatewayLink& link, const std::vector<ModelStanding>& standings, bool enabled) {
    return publishEdit(link, [standings, enabled](json::value& document) {
        for (const ModelStanding& standing : standings) {
            setValue(document, enabledPath(standing.model), enabled ? json::value() : json::value(false));
            for (const char* name : role::builtIn) {
                if (!enabled && standing.in(name).pinned)
                    setPin(document, name, standing.model, false);
            }
        }
    });
}

QFuture<Result<void>> pinModel(GatewayLink& link, const ModelStanding& standing, const std::string& role, bool pinned) {
    return publishEdit(link, [model = standing.model, role, pinned](json::value& document) {
        setPin(document, role, model, pinned);
        if (pinned && !model.enabled)
            setValue(document, enabledPath(model), nullptr);
    });
}

} // namespace fusion
