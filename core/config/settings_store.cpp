#include "core/config/settings_store.h"

#include "core/config/schema/setting_description.h"
#include "core/config/secrets/provider_secrets.h"
#include "core/storage/storage.h"
#include "core/text/text.h"

#include <QFileInfo>

namespace fusion {
namespace {

QFuture<Result<Publication>> settled(Result<Publication> outcome) {
    return QtFuture::makeReadyValueFuture(std::move(outcome));
}

/// The first provider's key that the draft spells out and its base does not.
std::optional<SettingPath> pathOfNewKey(const SettingsDraft& draft) {
    const auto keyInBase = [&](const SettingPath& path) { return scalarText(valueAt(draft.base, path)); };
    for (const SettingPath& path : providerKeyPaths(draft.document)) {
        const std::string key = scalarText(valueAt(draft.document, path));
        if (!key.empty() && !key.contains("${") && !std::ranges::contains(providerKeyPaths(draft.base), key, keyInBase))
            return path;
    }
    return std::nullopt;
}

Result<LoadedSettings> withSecrets(const ConfigFile& read, const QString& dataFolder) {
    return secretsFor(read.document, dataFolder).and_then([&](const Secrets& secrets) {
        return resolveSettings(read, secrets);
    });
}

} // namespace

Result<LoadedSettings> loadSettings(const QString& file, const QString& dataFolder) {
    return loadConfigFile(file).and_then([&](const ConfigFile& read) { return withSecrets(read, dataFolder); });
}

Result<ServerSettings> loadServerSettings(const QString& file, const QString& dataFolder) {
    return loadConfigFile(file)
        .and_then([&](ConfigFile read) {
            read.document =
                json::object{{"format", member(read.document, "format")}, {"server", member(read.document, "server")}};
            return withSecrets(read, dataFolder);
        })
        .transform([](const LoadedSettings& loaded) { return loaded.settings.server; });
}

SettingsStore::SettingsStore(const QString& file, SettingsOverrides overrides, Secrets secrets, Storage& storage,
                             Clock& clock)
    : overrides_(std::move(overrides)), clock_(clock), secrets_(std::move(secrets), storage.folder(), clock),
      history_(storage, clock), running_{.name = file}, watcher_(file, clock, [this] { reload(); }) {
    connect(&secrets_, &SecretStore::fetched, this, &SettingsStore::refresh);
}

Result<std::unique_ptr<SettingsStore>> SettingsStore::open(const QString& file, SettingsOverrides overrides,
                                                           Storage& storage, Clock& clock) {
    const Result<ConfigFile> read = loadConfigFile(QFileInfo(file).absoluteFilePath());
    if (!read)
        return std::unexpected(read.error());
    Result<Secrets> secrets = secretsFor(read->document, storage.folder());
    if (!secrets)
        return std::unexpected(secrets.error());
    std::unique_ptr<SettingsStore> store(
        new SettingsStore(read->name, std::move(overrides), std::move(*secrets), storage, clock));
    if (const Result<void> adopted = store->adopt(*read, VersionOrigin::File); !adopted)
        return std::unexpected(adopted.error());
    store->reload(); // The file may have changed before the watching began.
    return store;
}

void SettingsStore::addProvider(ProviderSettings provider) {
    overrides_.extraProviders.push_back(std::move(provider));
    refresh();
}

void SettingsStore::removeProvider(std::string_view name) {
    std::erase_if(overrides_.extraProviders, [name](const ProviderSettings& extra) { return extra.name == name; });
    refresh();
}

Result<Settings> SettingsStore::preview(const json::value& document) const {
    return resolveSettings({.document = json::value(document)}, secrets_.secrets())
        .transform([this](LoadedSettings loaded) { return withOverrides(std::move(loaded.settings)); });
}

QFuture<Result<Publication>> SettingsStore::publish(const SettingsDraft& draft, OtherChanges others) {
    const Result<PlannedSave> planned = plan(draft, others);
    if (!planned)
        return settled(std::unexpected(planned.error()));
    const std::optional<SettingPath> newKey = pathOfNewKey(draft);
    if (!newKey)
        return settled(save(*planned, VersionOrigin::Window));

    const auto publishReference = [this, draft, others, path = *newKey](const Result<SavedKey>& saved) {
        if (!saved)
            return settled(std::unexpected(saved.error()));
        SettingsDraft referring = draft;
        setValue(referring.document, path, json::value(saved->reference()));
        return publish(referring, others).then([place = saved->place](Result<Publication> published) {
            if (published)
                published->keyPlace = published->keyPlace.value_or(place);
            return published;
        });
    };
    const std::string key =
        scalarText(checkedValue({.type = SettingType::Secret}, valueAt(draft.document, *newKey), {}).value());
    return secrets_.save(preview(draft.document)->providers[std::stoul(newKey->at(1))], key)
        .then(this, publishReference)
        .unwrap();
}

QFuture<Result<Publication>> SettingsStore::change(const SettingPath& path, json::value value) {
    SettingsDraft edited = draft();
    setValue(edited.document, path, std::move(value));
    return publish(edited);
}

QFuture<Result<PastSettings>> SettingsStore::version(std::int64_t number) {
    if (number == 0 || number == version_)
        return QtFuture::makeReadyValueFuture(Result<PastSettings>({*current_, json::value(running_.document)}));
    return history_.document(number).then(this, [this, number](const Result<json::value>& earlier) {
        return earlier.and_then([&](const json::value& saved) {
            // Its providers may be gone, and their variables with them.
            json::value document = restored(saved, running_.document);
            setValue(document, {"providers"}, member(running_.document, "providers"));
            return preview(document).transform([&](Settings settings) {
                settings.version = number;
                return PastSettings{std::move(settings), json::value(document)};
            });
        });
    });
}

QFuture<Result<std::vector<SettingChange>>> SettingsStore::changesOfRollBack(std::int64_t version) {
    return history_.document(version).then(this, [this](const Result<json::value>& earlier) {
        return earlier.transform([this](const json::value& document) {
            return differences(running_.document, restored(document, running_.document));
        });
    });
}

QFuture<Result<Publication>> SettingsStore::rollBack(std::int64_t version) {
    return history_.document(version).then(this, [this](const Result<json::value>& earlier) {
        const auto planned = earlier.and_then([this](const json::value& document) {
            return plan({running_.document, restored(document, running_.document)}, OtherChanges::Keep);
        });
        return planned.and_then([this](PlannedSave rollback) {
            rollback.needsBackup = rollback.needsBackup || losesSecrets(running_.document, rollback.file.document);
            return save(rollback, VersionOrigin::Rollback);
        });
    });
}

void SettingsStore::reload() {
    Result<ConfigFile> read = loadConfigFile(file());
    if (!running_.text.empty() && !QFileInfo::exists(file()))
        read =
            configurationError(Text::tr("%1 is gone. Put it back, or apply Settings to write it again.").arg(file()));
    if (read && read->text == running_.text && !problem_)
        return;
    const auto adopted = read.and_then([this](const ConfigFile& good) { return adopt(good, VersionOrigin::File); });
    if (adopted || adopted.error() == problem_)
        return;
    problem_ = adopted.error();
    emit changed();
}

Result<void> SettingsStore::adopt(const ConfigFile& file, VersionOrigin origin) {
    return resolveSettings(file, secrets_.secrets()).transform([&](const LoadedSettings&) {
        running_ = file;
        version_ = history_.record(file.document, origin);
        problem_.reset();
        secrets_.fetch(file.document);
        refresh();
    });
}

void SettingsStore::refresh() {
    Result<LoadedSettings> loaded = resolveSettings(running_, secrets_.secrets());
    if (loaded) {
        loaded->settings.version = version_;
        current_ = std::make_shared<const Settings>(withOverrides(std::move(loaded->settings)));
        warnings_ = std::move(loaded->warnings);
    } else {
        problem_ = loaded.error();
    }
    emit changed();
}

Settings SettingsStore::withOverrides(Settings settings) const {
    settings.server.port = overrides_.port.value_or(settings.server.port);
    for (const ProviderSettings& extra : overrides_.extraProviders) {
        if (!settings.provider(extra.name))
            settings.providers.push_back(extra);
    }
    return settings;
}

Result<PlannedSave> SettingsStore::plan(const SettingsDraft& draft, OtherChanges others) const {
    return preview(draft.document)
        .and_then([&](const Settings&) { return planSave(file(), draft, others); })
        .and_then([this](const PlannedSave& planned) -> Result<PlannedSave> {
            // The draft alone is sound, so a fault here came with the file.
            if (const auto merged = resolveSettings(planned.file, secrets_.secrets()); !merged)
                return saveConflict(merged.error().message, merged.error().field);
            return planned;
        });
}

Result<Publication> SettingsStore::save(const PlannedSave& planned, VersionOrigin origin) {
    return carryOut(planned, clock_.now()).and_then([&](const QString& backup) {
        return adopt(planned.file, origin).transform([&] { return Publication{version_, backup}; });
    });
}

} // namespace fusion
