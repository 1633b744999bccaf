#include "core/config/history/versions.h"

#include "core/config/schema/panel_rules.h"
#include "core/config/schema/presets.h"
#include "core/config/schema/setting_description.h"
#include "core/config/secrets/secret_shapes.h"
#include "core/text/strings.h"

namespace fusion {
namespace {

constexpr std::string_view hiddenMark = "••••";

using SettingVisitor = std::function<void(const SettingPath&, const SettingDescription&)>;

void forEachSetting(const json::value& document, const SettingVisitor& visit) {
    const auto section = [&](const SettingPath& path, const SettingDescriptions& table) {
        for (const SettingDescription& setting : table)
            visit(pathOf(setting.key, path), setting);
    };
    section({}, describeSettings());
    for (std::size_t at = 0; at < arrayAt(document, "providers").size(); ++at)
        section({"providers", std::to_string(at)}, describeProviderSettings());
    const auto entries = [&](const std::string& key, const SettingDescriptions& table) {
        if (const json::object* named = valueAt(document, pathOf(key)).if_object()) {
            for (const auto& entry : *named) {
                SettingPath path = pathOf(key);
                path.emplace_back(entry.key());
                section(path, table);
            }
        }
    };
    for (const std::string& name : ownRoleNames(document))
        section({"roles", name}, describeRoleSettings());
    entries("panels", describePanelSettings());
    entries("server.keys", describeClientKeySettings());
    entries("models", describeModelSettings());
    entries("mcp_servers", describeMcpServerSettings());
}

void addLeaves(const json::value& value, const SettingPath& path, std::vector<SettingPath>& paths) {
    const auto below = [&](std::string_view step) {
        SettingPath longer = path;
        longer.emplace_back(step);
        return longer;
    };
    if (const json::object* object = value.if_object()) {
        for (const auto& [key, child] : *object)
            addLeaves(child, below(key), paths);
    } else if (const json::array* items = value.if_array()) {
        for (std::size_t at = 0; at < items->size(); ++at)
            addLeaves((*items)[at], below(std::to_string(at)), paths);
    } else {
        paths.push_back(path);
    }
}

/// Those values of an object whose name or shape gives them away.
void addSecretLeaves(const json::value& document, const SettingPath& path, std::vector<SettingPath>& paths) {
    std::vector<SettingPath> leaves;
    addLeaves(valueAt(document, path), path, leaves);
    std::ranges::copy_if(leaves, std::back_inserter(paths), [&](const SettingPath& leaf) {
        const json::value& value = valueAt(document, leaf);
        return scalarText(value) == hiddenMark ||
               !findSecretShapes(writeJson(json::object{{leaf.back(), value}})).empty();
    });
}

/// The places where a secret is spelled out: keys, the values of headers and variables, and an address with a
/// password or a query.
std::vector<SettingPath> secretPaths(const json::value& document) {
    std::vector<SettingPath> paths;
    forEachSetting(document, [&](const SettingPath& path, const SettingDescription& setting) {
        const json::value& value = valueAt(document, path);
        const bool hasPassword =
            (setting.key == "proxy" || setting.key == "url" || setting.key == "budget.store") &&
            (scalarText(value).find_first_of("@?") != std::string::npos || scalarText(value) == hiddenMark);
        if (setting.type == SettingType::Secret || hasPassword)
            addLeaves(value, path, paths);
        if (setting.type == SettingType::Object)
            addSecretLeaves(document, path, paths);
        if (setting.hasSecretValues() && value.is_object()) {
            for (const auto& header : value.get_object())
                paths.emplace_back(path).emplace_back(header.key());
        }
    });
    std::erase_if(paths, [&](const SettingPath& path) {
        const std::string text = scalarText(valueAt(document, path));
        return text.empty() || text == "none" || isReference(text);
    });
    return paths;
}

std::vector<std::string> itemsOf(const json::value& value) {
    std::vector<std::string> items;
    if (const json::object* pairs = value.if_object()) {
        for (const auto& [key, item] : *pairs)
            items.push_back(std::string(key) + ": " + (item.is_structured() ? writeJson(item) : scalarText(item)));
    } else if (const json::array* list = value.if_array()) {
        std::ranges::transform(*list, std::back_inserter(items), scalarText);
    } else if (const std::string text(trimmed(scalarText(value))); !text.empty()) {
        items.push_back(text);
    }
    return items;
}

/// For a secret inside a prompt or among a command's arguments. One argument may name what the next one holds.
json::value withSecretShapesHidden(json::value value) {
    const std::string whole = joined(itemsOf(value), " ");
    const std::vector<SecretSpan> spans = findSecretShapes(whole);
    for (json::value& item : value.is_array() ? std::span(value.get_array()) : std::span(&value, 1)) {
        for (const SecretSpan& span : spans) {
            if (item.is_string())
                item = replaced(std::string(item.get_string()), span.in(whole), hiddenMark);
        }
    }
    return value;
}

/// What each key comes to. A provider's defaults depend on its preset, so its keys count as written.
std::map<std::string, std::vector<std::string>> effectiveValues(const json::value& written) {
    const json::value document = withoutSecrets(written);
    std::map<std::string, std::vector<std::string>> values;
    for (const json::value& provider : arrayAt(document, "providers"))
        values["providers"].push_back(providerName(provider));
    forEachSetting(document, [&](const SettingPath& path, const SettingDescription& setting) {
        const json::value& value = valueAt(document, path);
        if (path.front() != "providers") {
            values[keyOf(path)] = itemsOf(value.is_null() ? setting.fallback : value);
        } else if (setting.key != "name") {
            const std::string name = providerName(valueAt(document, {path[0], path[1]}));
            values["providers." + name + '.' + setting.key] = itemsOf(value);
        }
    });
    return values;
}

std::string itemsMissingFrom(std::vector<std::string> items, const std::vector<std::string>& other) {
    std::erase_if(items, [&](const std::string& item) { return std::ranges::contains(other, item); });
    return joined(items, ", ");
}

/// The item of `providers` with the same name and address, or an empty one.
json::value sameProvider(const json::value& wanted, const json::value& document) {
    const auto address = [](const json::value& item) {
        const Preset* preset = findPreset(stringAt(item, "preset"));
        const std::string_view url = stringAt(item, "base_url");
        const std::string_view typed = url.empty() && preset ? stringAt(preset->defaults, "base_url") : url;
        return normalisedBaseUrl(typed).value_or(std::string(typed));
    };
    for (const json::value& item : arrayAt(document, "providers")) {
        if (providerName(item) == providerName(wanted) && address(item) == address(wanted))
            return item;
    }
    return json::object();
}

/// Whether an entry of `mcp_servers` starts the same program, or calls the same address, in both documents.
bool isSameMcpServer(const std::string& name, const json::value& version, const json::value& current) {
    const json::value known = withoutSecrets(current);
    return std::ranges::all_of(std::array{"command", "args", "url"}, [&](const char* key) {
        return valueAt(version, {"mcp_servers", name, key}) == valueAt(known, {"mcp_servers", name, key});
    });
}

} // namespace

json::value withoutSecrets(const json::value& document) {
    json::value known = json::object();
    if (const std::size_t providers = arrayAt(document, "providers").size())
        setValue(known, {"providers"}, json::array(providers, json::object()));
    forEachSetting(document, [&](const SettingPath& path, const SettingDescription&) {
        setValue(known, path, withSecretShapesHidden(json::value(valueAt(document, path))));
    });
    for (const SettingPath& path : secretPaths(known))
        setValue(known, path, json::value(hiddenMark));
    return known;
}

std::vector<SettingChange> differences(const json::value& before, const json::value& after) {
    auto from = effectiveValues(before);
    auto to = effectiveValues(after);
    for (const auto& entry : to)
        from.try_emplace(entry.first);
    std::vector<SettingChange> changes;
    for (const auto& [key, old] : from) {
        const std::vector<std::string>& now = to[key];
        if (old == now)
            continue;
        SettingChange change{key, itemsMissingFrom(old, now), itemsMissingFrom(now, old)};
        if (change.before == change.after)
            change = {key, joined(old, ", "), joined(now, ", ")};
        changes.push_back(std::move(change));
    }
    return changes;
}

json::value restored(const json::value& version, const json::value& current) {
    json::value frame = current;
    json::array providers;
    for (const json::value& provider : arrayAt(version, "providers"))
        providers.push_back(sameProvider(provider, current));
    setValue(frame, {"providers"}, providers.empty() ? json::value() : json::value(providers));
    if (const json::object* servers = member(current, "mcp_servers").if_object()) {
        for (const auto& server : *servers) {
            if (const std::string name(server.key()); !isSameMcpServer(name, version, current))
                setValue(frame, {"mcp_servers", name}, nullptr);
        }
    }

    json::value document = frame;
    const SettingVisitor restore = [&](const SettingPath& path, const SettingDescription& setting) {
        const bool keepsKey =
            setting.type == SettingType::Secret && (path.front() == "server" || !valueAt(frame, path).is_null());
        // A client key that was withdrawn stays so, and one that came later keeps its limit.
        if (const SettingPath entry(path.begin(), path.end() - 1);
            keyOf(entry).starts_with("server.keys.") &&
            (valueAt(frame, entry).is_null() || valueAt(version, entry).is_null()))
            return;
        const json::value& earlier = valueAt(version, path);
        const bool lacksSecret = !earlier.is_object() && joined(itemsOf(earlier), " ").contains(hiddenMark);
        if (!keepsKey && !lacksSecret && !identical(valueAt(document, path), earlier))
            setValue(document, path, earlier);
    };
    forEachSetting(frame, restore);
    forEachSetting(version, restore);
    for (const SettingPath& path : secretPaths(document)) {
        if (scalarText(valueAt(document, path)) == hiddenMark)
            setValue(document, path, valueAt(frame, path));
    }
    return document;
}

bool losesSecrets(const json::value& before, const json::value& after) {
    const std::string remaining = writeJson(after);
    return std::ranges::any_of(secretPaths(before), [&](const SettingPath& path) {
        return !remaining.contains(writeJson(valueAt(before, path)));
    });
}

} // namespace fusion
