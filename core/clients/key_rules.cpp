#include "core/clients/key_rules.h"

#include "core/text/strings.h"
#include "core/text/text.h"

#include <algorithm>

namespace fusion {
namespace {

json::array listOf(const QStringList& words) {
    json::array list;
    for (const QString& word : words)
        list.emplace_back(word.toStdString());
    return list;
}

json::value ruleValue(const json::value& rule, const Connection& connection) {
    const json::value& value = rule.at("value");
    const GatewayPaths& paths = connection.paths;
    if (!value.is_string())
        return value;
    if (value == "{program}")
        return json::value(ownCommand({}, paths).first().toStdString());
    if (value == "{mcp_arguments}")
        return listOf(ownCommand({"mcp"}, paths).mid(1));
    if (value == "{mcp_command}")
        return listOf(ownCommand({"mcp"}, paths));
    if (value == "{variables}")
        return listOf(neededVariables(paths.configFile));
    if (value == "{key_command}")
        return json::value(shellLine(ownCommand({"key"}, paths)).toStdString());
    if (value == "{status_command}")
        return json::value(shellLine(ownCommand({"status", "--line"}, paths)).toStdString());
    if (value == "{key_file}")
        return json::value("{file:" + clientKeyFile(paths.dataFolder).toStdString() + '}');
    const std::string text = filledIn(std::string(value.get_string()), connection);
    return boolAt(rule, "number") == true ? json::value(std::stoll(text)) : json::value(text);
}

/// The paths that a rule's key stands for.
std::vector<SettingPath> expanded(const json::value& rule, const KeyContext& context) {
    std::vector<SettingPath> paths(1);
    for (const std::string& part : pathOf(stringAt(rule, "key"))) {
        for (const SettingPath& parent : std::exchange(paths, {})) {
            const auto add = [&](std::string_view name) { paths.emplace_back(parent).emplace_back(name); };
            const json::value* table = entryAt(context.effective, parent);
            if (part == "{model}") {
                std::ranges::for_each(context.connection.virtualModels, add);
            } else if (!part.contains('*')) {
                add(part);
            } else if (table && table->is_object()) {
                for (const auto& entry : table->get_object()) {
                    if (matchesPattern(part, entry.key()))
                        add(entry.key());
                }
            }
        }
    }
    return paths;
}

bool isRuleFor(const json::value& rule, const SettingPath& path) {
    return std::ranges::equal(pathOf(stringAt(rule, "key")), path,
                              [](const auto& part, const auto& name) { return part == name || part == "{model}"; });
}

} // namespace

KeyRules::KeyRules(json::array rules, json::array ownModelNames)
    : rules_(std::move(rules)), ownModelNames_(std::move(ownModelNames)) {}

std::vector<WantedKey> KeyRules::wanted(const KeyContext& context) const {
    std::vector<WantedKey> keys;
    for (const json::value& rule : rules_) {
        const json::array& scopes = arrayAt(rule, "in");
        const bool guard = boolAt(rule, "guard") == true;
        if ((!scopes.empty() && !std::ranges::contains(scopes, json::value(nameOf(context.scope)))) ||
            (guard && context.approver == Approver::GatewayModel))
            continue;
        for (const SettingPath& path : expanded(rule, context)) {
            std::optional<json::value> value = valueFor(rule, path, context);
            if (value && !std::ranges::contains(keys, path, &WantedKey::path))
                keys.push_back(
                    {path, std::move(*value), rule.at("value") == "{key}", rule.at("value") == "{key_file}", guard});
        }
    }
    return keys;
}

std::optional<json::value> KeyRules::valueFor(const json::value& rule, const SettingPath& path,
                                              const KeyContext& context) const {
    const std::string_view when = stringAt(rule, "when");
    json::value value = ruleValue(rule, context.connection);
    if (when.empty() || when == "missing")
        return when.empty() || !entryAt(context.own, path) ? std::optional(value) : std::nullopt;

    const json::value* present = entryAt(context.effective, path);
    SettingPath beside = path;
    beside.back() = stringAt(rule, "unless_beside");
    if (!present || (!beside.back().empty() && entryAt(context.effective, beside)))
        return std::nullopt;
    if (when == "present")
        return value;
    if (!present->is_array())
        return when == "unserved" && !isServed(*present, context.connection) ? std::optional(value) : std::nullopt;

    json::array list;
    std::ranges::copy_if(present->get_array(), std::back_inserter(list), [&](const json::value& name) {
        return when != "unserved" || isServed(name, context.connection);
    });
    if ((when == "unlisted" || list != present->get_array()) && !std::ranges::contains(list, value))
        list.push_back(std::move(value));
    return list == present->get_array() ? std::nullopt : std::optional<json::value>(std::move(list));
}

bool KeyRules::isServed(const json::value& name, const Connection& connection) const {
    // Claude Code takes this suffix as a wish for a long context, and does not send it.
    const std::string sent = name.is_string() ? replaced(std::string(name.get_string()), "[1m]", "") : "";
    return sent.empty() || std::ranges::contains(ownModelNames_, json::value(sent)) || connection.serves(sent);
}

bool KeyRules::holdsSecret(const SettingPath& path) const {
    return std::ranges::any_of(rules_, [&](const json::value& rule) {
        return isRuleFor(rule, path) && (rule.at("value") == "{key}" || boolAt(rule, "secret") == true);
    });
}

std::string KeyRules::labelOf(const SettingPath& path) const {
    const auto* rule = std::ranges::find_if(rules_, [&](const json::value& each) { return isRuleFor(each, path); });
    return rule == rules_.end() ? joined(path, ".") : replaced(std::string(stringAt(*rule, "key")), "{model}", "*");
}

SettingPath KeyRules::addressKey() const {
    const auto* rule =
        std::ranges::find_if(rules_, [](const json::value& each) { return stringAt(each, "value").contains("{url}"); });
    return rule == rules_.end() ? SettingPath() : pathOf(stringAt(*rule, "key"));
}

bool KeyRules::hasGuard() const {
    return std::ranges::any_of(rules_, [](const json::value& rule) { return boolAt(rule, "guard") == true; });
}

} // namespace fusion
