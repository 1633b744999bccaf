#pragma once

#include "core/config/loading.h"
#include "core/storage/storage.h"
#include "core/upstream/models/model_registry.h"
#include "tests/core/upstream/call_rig.h"
#include "tests/support/waiting.h"

#include <QTemporaryDir>
#include <QTest>

namespace fusion {

/// A CallRig with a registry and a data folder. A test changes `provider` and `settings`, then calls apply().
struct RegistryRig : CallRig {
    RegistryRig() { options.maxRetries = 0; }

    void apply() {
        settings.providers = {provider};
        registry->setSettings(std::make_shared<Settings>(settings));
    }
    [[nodiscard]] bool load() {
        apply();
        return QTest::qWaitFor([this] { return !registry->loading(); });
    }
    /// As after a restart: only the disk remains.
    void restart() { registry.emplace(upstream, *storage, clock); }

    std::string ids() const {
        std::string all;
        for (const ModelInfo& model : *registry->models())
            all += (all.empty() ? "" : " ") + model.id;
        return all;
    }
    ModelInfo model(std::string_view id) const {
        const auto found = std::ranges::find(*registry->models(), id, &ModelInfo::id);
        return found == registry->models()->end() ? ModelInfo{} : *found;
    }

    Settings settings = defaultSettings();
    QTemporaryDir folder;
    std::unique_ptr<Storage> storage = Storage::open(folder.path()).value();
    std::optional<ModelRegistry> registry{std::in_place, upstream, *storage, clock};
};

} // namespace fusion
