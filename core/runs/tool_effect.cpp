#include "core/runs/tool_effect.h"

#include "core/runs/file_changes.h"
#include "core/text/json.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QRegularExpression>

#include <map>

namespace fusion {
namespace {

struct ToolRule {
    ToolAction action = ToolAction::Other;
    bool edits = false;
    std::optional<QRegularExpression> arguments;
};

struct ToolTable {
    std::map<std::string, std::vector<ToolRule>, std::less<>>
        rules; ///< By the tool's name. The first that fits counts.
    json::value argumentNames;
};

ToolTable readToolTable() {
    const json::value markers = parseJson(resourceText("client_markers.json")).value_or(nullptr);
    ToolTable table{.argumentNames = member(markers, "tool_arguments")};
    for (const json::value& row : arrayAt(markers, "tools")) {
        ToolRule rule{fromName<ToolAction>(stringAt(row, "action")).value_or(ToolAction::Other)};
        rule.edits = boolAt(row, "edits").value_or(rule.action == ToolAction::Edit || rule.action == ToolAction::Write);
        if (const std::string_view pattern = stringAt(row, "arguments"); !pattern.empty())
            rule.arguments.emplace(toQString(pattern));
        for (const json::value& name : arrayAt(row, "names"))
            table.rules[std::string(name.as_string())].push_back(rule);
    }
    return table;
}

const ToolTable& toolTable() {
    static const ToolTable table = readToolTable();
    return table;
}

const ToolRule* ruleFor(std::string_view tool, std::string_view arguments) {
    const auto found = toolTable().rules.find(tool);
    if (found == toolTable().rules.end())
        return nullptr;
    const auto fitting = std::ranges::find_if(found->second, [&](const ToolRule& rule) {
        return !rule.arguments || rule.arguments->match(toQString(arguments)).hasMatch();
    });
    return fitting == found->second.end() ? nullptr : &*fitting;
}

/// The first argument with one of the names that the table lists under `meaning`. A list of words is joined.
std::optional<std::string> argumentFor(const json::value& arguments, std::string_view meaning) {
    for (const json::value& name : arrayAt(toolTable().argumentNames, meaning)) {
        const json::value& value = member(arguments, name.as_string());
        if (value.is_string())
            return std::string(value.get_string());
        if (const auto words = json::try_value_to<std::vector<std::string>>(value))
            return joined(*words, " ");
    }
    return std::nullopt;
}

std::vector<FileChange> statedChanges(const json::value& arguments, const std::string& path) {
    std::vector<FileChange> changes;
    if (const std::optional<std::string> after = argumentFor(arguments, "after"))
        changes.push_back(replacement(path, argumentFor(arguments, "before").value_or(""), *after));
    for (const json::value& edit : arrayAt(arguments, "edits"))
        std::ranges::move(statedChanges(edit, path), std::back_inserter(changes));
    return changes;
}

std::string pathsOf(const std::vector<FileChange>& changes) {
    std::vector<std::string> paths;
    for (const FileChange& change : changes) {
        if (!std::ranges::contains(paths, change.path))
            paths.push_back(change.path);
    }
    return joined(paths, ", ");
}

} // namespace

bool canEdit(std::string_view tool) {
    const auto found = toolTable().rules.find(tool);
    return found != toolTable().rules.end() && std::ranges::any_of(found->second, &ToolRule::edits);
}

bool isEdit(std::string_view tool, std::string_view arguments) {
    const ToolRule* rule = ruleFor(tool, arguments);
    return rule && rule->edits;
}

ToolEffect effectOf(const RecordedToolCall& call) {
    const ToolRule* rule = ruleFor(call.name, call.arguments);
    ToolEffect effect = rule ? ToolEffect{.action = rule->action, .edits = rule->edits} : ToolEffect();
    // A custom tool takes raw text.
    const json::value arguments = parseJson(call.arguments).value_or(nullptr);
    effect.subject = argumentFor(arguments, nameOf(effect.action))
                         .value_or(effect.action == ToolAction::Plan || call.arguments == "{}" ? "" : call.arguments);
    if (!effect.edits)
        return effect;
    effect.changes = statedChanges(arguments, argumentFor(arguments, "edit").value_or(""));
    if (effect.changes.empty())
        effect.changes = changesInScript(argumentFor(arguments, "script").value_or(call.arguments));
    if (!effect.changes.empty()) {
        effect.subject = pathsOf(effect.changes);
        effect.action = effect.action == ToolAction::Write ? ToolAction::Write : ToolAction::Edit;
    }
    return effect;
}

} // namespace fusion
