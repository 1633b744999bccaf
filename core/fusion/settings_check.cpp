#include "core/fusion/settings_check.h"

#include "core/fusion/routing/model_names.h"
#include "core/fusion/seating/assigner.h"
#include "core/text/text.h"
#include "core/upstream/calls/provider_check.h"

namespace fusion {
namespace {

json::object checkedProvider(const std::string& name, const ProviderReport& report) {
    return {{"name", name},
            {"url", report.url},
            {"ok", !report.error},
            {"models", report.models.size()},
            {"tested_model", report.model},
            {"time_ms", report.time.count()},
            {"error", report.error ? json::value(report.error->message) : json::value()}};
}

json::array namesWithoutModel(const std::vector<ModelInfo>& models, const Settings& settings) {
    json::array faults;
    const auto add = [&](const std::string& key, const std::string& name) {
        const std::string fault =
            Text::tr("%1 names “%2”, which no provider lists. Write it as provider/id.").arg(key, name);
        faults.emplace_back(fault);
    };
    const Assigner assigner(models, settings);
    for (const auto& [name, role] : settings.roles) {
        for (const std::string& pin : role.models) {
            if (!assigner.find(pin))
                add("roles." + name + ".model", pin);
        }
    }
    // An alias does not lead to another.
    Settings withoutAliases = settings;
    withoutAliases.aliases.clear();
    for (const Alias& alias : settings.aliases) {
        if (!assigner.find(alias.model) && !resolveModelName(alias.model, models, withoutAliases))
            add("aliases." + alias.pattern, alias.model);
    }
    return faults;
}

} // namespace

QFuture<json::object> checkSettings(Upstream& upstream, const SettingsVersion& settings) {
    QList<QFuture<ProviderReport>> checks;
    for (const ProviderSettings& provider : settings->providers)
        checks.append(checkProvider(upstream, provider, settings));
    const auto conclude = [settings](const QList<QFuture<ProviderReport>>& done) {
        json::array providers;
        std::vector<ModelInfo> models;
        bool allListed = true;
        for (const QFuture<ProviderReport>& check : done) {
            // The gateway is going.
            if (check.isCanceled())
                break;
            const ProviderReport report = check.result();
            providers.push_back(checkedProvider(settings->providers[providers.size()].name, report));
            models.insert(models.end(), report.models.begin(), report.models.end());
            allListed = allListed && !report.models.empty();
        }
        return json::object{{"providers", std::move(providers)},
                            {"faults", allListed ? namesWithoutModel(models, *settings) : json::array()}};
    };
    return QtFuture::whenAll(checks.begin(), checks.end()).then(conclude);
}

} // namespace fusion
