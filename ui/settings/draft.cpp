#include "ui/settings/draft.h"

#include "core/config/schema/presets.h"
#include "core/gateway/calls/settings_calls.h"
#include "core/gateway/gateway_link.h"
#include "core/text/strings.h"

namespace fusion {

Draft::Draft(GatewayLink& link, QObject* parent) : QObject(parent), link_(link) {
    connect(&link, &GatewayLink::settingsChanged, this, [this] { fetch(); });
    fetch();
}

json::value Draft::fallback(const SettingDescription& setting, const SettingPath& path) const {
    if (setting.type == SettingType::Prompt) {
        const std::string name = std::ranges::contains(role::builtIn, path[1]) ? path[1] : "worker";
        return json::value(std::string(trimmed(resourceText("prompts/" + name + ".md"))) + '\n');
    }
    if (path.front() != "providers")
        return setting.fallback;
    const Preset* preset = findPreset(scalarText(value({path[0], path[1], "preset"})));
    if (preset && setting.key == "name")
        return json::value(preset->name);
    const bool isPreset = preset && !member(preset->defaults, setting.key).is_null();
    return isPreset ? member(preset->defaults, setting.key) : setting.fallback;
}

Settings Draft::settingsForModelsAtHand() const {
    Settings settings = settings_;
    settings.providers = link_.settings()->providers;
    if (link_.status().demo)
        settings.assigner.include = link_.settings()->assigner.include;
    return settings;
}

void Draft::set(const SettingPath& path, json::value value) {
    setValue(edits_.document, path, std::move(value));
    resolve();
    emit edited();
}

void Draft::edit(const SettingDescription& setting, const SettingPath& path, json::value value) {
    // A key for one service must not reach another because a different line of a menu was picked.
    if (setting.key == "preset" && !value.is_null() && value != this->value(path)) {
        for (const char* key : {"api_key", "base_url", "protocol"})
            setValue(edits_.document, {path[0], path[1], key}, nullptr);
    }
    const bool isFallback = identical(value, fallback(setting, path)) && value != valueAt(edits_.base, path);
    set(path, isFallback ? json::value() : std::move(value));
}

bool Draft::isEdited() const {
    // The first misses a new order of aliases, and the second a new secret.
    return edits_.document != edits_.base || !changes().empty();
}

void Draft::apply(OtherChanges others) {
    if (std::exchange(applying_, true))
        return;
    emit changed();
    link_.call(calls::publishSettings, edits_, others)
        .then(this, [this, sent = document()](const Result<Publication>& outcome) {
            applying_ = outcome.has_value();
            fetch(outcome ? std::optional(sent) : std::nullopt);
            emit applied(outcome);
        });
}

void Draft::discard() {
    edits_ = {running_, running_};
    resolve();
    emit edited();
}

void Draft::fetch(std::optional<json::value> sent) {
    link_.call(calls::writtenSettings)
        .then(this, [this, sent = std::move(sent)](const Result<WrittenSettings>& written) {
            if (applying_ && !sent)
                return;
            applying_ = false;
            if (!written)
                return resolve();
            running_ = written->document;
            fileIsUnusable_ = written->fileIsUnusable;
            if (const auto merged = mergeDocuments(sent.value_or(edits_.base), edits_.document, running_))
                edits_ = {running_, *merged};
            else if (sent)
                edits_.base = running_;
            resolve();
        });
}

void Draft::resolve() {
    Result<LoadedSettings> loaded = resolveSettings({.document = json::value(document())});
    fault_ = loaded ? std::nullopt : std::optional(loaded.error());
    if (loaded)
        settings_ = std::move(loaded->settings);
    emit changed();
}

} // namespace fusion
