#include "ui/models/model_commands.h"

#include "core/config/settings_store.h"
#include "core/gateway/gateway.h"
#include "core/gateway/gateway_link.h"
#include "core/upstream/models/model_registry.h"

namespace fusion {
namespace {

/// Null takes a key out, which brings back its default.
using ModelEdits = std::vector<std::pair<SettingPath, json::value>>;

SettingPath pinPath(Role role) {
    return {"roles", std::string(nameOf(role)), "model"};
}

SettingPath enabledPath(const ModelInfo& model) {
    return {"models", model.name, "enabled"};
}

QFuture<Result<void>> publishEdits(GatewayLink& link, ModelEdits edits) {
    return link
        .command([edits = std::move(edits)](Gateway& gateway) {
            SettingsDraft draft = gateway.settingsStore().draft();
            for (const auto& [path, value] : edits)
                setValue(draft.document, path, value);
            return gateway.settingsStore().publish(draft);
        })
        .then([](const Result<Publication>& published) { return published.transform([](const Publication&) {}); });
}

} // namespace

QFuture<ListState> listState(GatewayLink& link) {
    return link.command([](Gateway& gateway) {
        ModelRegistry& registry = gateway.registry();
        return ListState{registry.loading(), registry.listErrors(), registry.catalogue().status()};
    });
}

void refreshLists(GatewayLink& link) {
    link.post([](Gateway& gateway) { gateway.registry().refresh(); });
}

QFuture<Result<CatalogueStatus>> downloadCatalogue(GatewayLink& link) {
    return link.command([](Gateway& gateway) { return gateway.registry().catalogue().download(); });
}

QFuture<Result<void>> probeModel(GatewayLink& link, const std::string& name) {
    return link.command([name](Gateway& gateway) { return gateway.registry().probe(name); });
}

QFuture<Result<void>> enableModel(GatewayLink& link, const ModelStanding& standing, bool enabled) {
    ModelEdits edits;
    edits.emplace_back(enabledPath(standing.model), enabled ? json::value() : json::value(false));
    for (const Role role : allRoles) {
        if (!enabled && standing.in(role).pinned)
            edits.emplace_back(pinPath(role), nullptr);
    }
    return publishEdits(link, std::move(edits));
}

QFuture<Result<void>> pinModel(GatewayLink& link, const ModelStanding& standing, Role role, bool pinned) {
    ModelEdits edits;
    edits.emplace_back(pinPath(role), pinned ? json::value(standing.model.name) : json::value());
    if (pinned && !standing.model.enabled)
        edits.emplace_back(enabledPath(standing.model), nullptr);
    return publishEdits(link, std::move(edits));
}

} // namespace fusion
