#pragma once

#include "core/config/file/document.h"
#include "core/config/settings.h"

#include <functional>
#include <variant>

namespace fusion {

enum class SettingType {
    Line,
    LineOrList, ///< One value, or several.
    Secret,
    Prompt, ///< Many lines, taken as they are.
    Flag,
    Choice,
    Whole,
    Number,
    Seconds,
    List,
    Weights, ///< A whole number for each keyword.
    Pairs,   ///< A text for each name.
    Object,  ///< Any JSON object.
};

struct SettingRange {
    double minimum = 0;
    double maximum = 0;
};

struct SettingChoice {
    std::string name;
    std::string label;
};

/// Puts a checked value into its place in the settings.
using SettingOwner = std::variant<Settings*, ProviderSettings*, ModelOverride*, McpServerSettings*, RoleSpec*,
                                  PanelSpec*, ClientKeySettings*>;
using SettingStorer = std::function<void(SettingOwner, const json::value&)>;

/// All that is known of one key. Loading, the history and the window's controls follow from it.
struct SettingDescription {
    std::string key;
    SettingType type = SettingType::Line;
    json::value fallback; ///< The default. Null when the setting may stay empty.
    SettingRange range;
    std::vector<SettingChoice> choices;
    std::string label;
    std::string help;
    std::string whenEmpty; ///< What a setting with no default comes to, in a few words. Empty if it is required.
    SettingStorer store;
    bool takesSeveral = false; ///< Of a secret: a list of them will do too.

    /// Of pairs whose values often are keys, and so are masked and kept out of the history.
    bool hasSecretValues() const { return key == "headers" || key == "env"; }
};

using SettingDescriptions = std::vector<SettingDescription>;

// The labels and the help are in the language that is in use at the call.
SettingDescriptions describeSettings();
/// The part of those that is under `agents`.
SettingDescriptions describeAgentSettings();
/// The keys of an item of `providers`.
SettingDescriptions describeProviderSettings();
/// The keys of an entry of `models`.
SettingDescriptions describeModelSettings();
/// The keys of a role of the user's own, under `roles`.
SettingDescriptions describeRoleSettings();
/// The same with a built-in role's defaults.
SettingDescriptions describeRoleSettings(const json::value& temperature, const json::value& keywords);
/// The keys of an entry of `panels`.
SettingDescriptions describePanelSettings();
/// The keys of an entry of `server.keys`.
SettingDescriptions describeClientKeySettings();
/// The keys of an entry of `mcp_servers`.
SettingDescriptions describeMcpServerSettings();

/// The value in its proper type, with `${VARIABLE}` filled in and blanks trimmed. Null stays null.
/// The error is a sentence about `name`, and never repeats what may be a secret.
std::expected<json::value, std::string> checkedValue(const SettingDescription& setting, const json::value& written,
                                                     const std::string& name);

/// Whether the text is nothing but a `${…}` reference, and so no secret itself.
bool isReference(std::string_view text);

} // namespace fusion
