#include "core/protocol/fitting/names.h"

#include "core/text/strings.h"

#include <algorithm>

namespace fusion {
namespace {

constexpr std::size_t digestInName = 10;

bool isPlainCharacter(char character) {
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           (character >= '0' && character <= '9') || character == '_' || character == '-';
}

} // namespace

bool isPlainName(std::string_view name, std::size_t longest) {
    return !name.empty() && name.size() <= longest && std::ranges::all_of(name, isPlainCharacter);
}

std::string digest(std::string_view text, std::size_t length) {
    return sha256Of(text).substr(0, length);
}

std::string plainName(std::string_view name, std::size_t longest) {
    std::string start(name.substr(0, longest - digestInName - 1));
    std::ranges::replace_if(start, std::not_fn(isPlainCharacter), '_');
    return start + '_' + digest(name, digestInName);
}

ToolNames::ToolNames(const std::vector<Tool>& tools) {
    // Tools outside a namespace come first, so that they keep their names.
    for (const bool namespaced : {false, true}) {
        for (const Tool& tool : tools) {
            if (tool.toolNamespace.empty() != namespaced)
                tools_.emplace(flat(tool.toolNamespace, tool.name), &tool);
        }
    }
    // Models sometimes leave the namespace out.
    for (const Tool& tool : tools)
        tools_.emplace(tool.name, &tool);
}

std::string ToolNames::flat(const std::string& toolNamespace, const std::string& name) const {
    std::string whole = toolNamespace + (toolNamespace.empty() || toolNamespace.ends_with("__") ? "" : "__") + name;
    const Tool* holder = find(whole);
    const bool taken = holder && (holder->name != name || holder->toolNamespace != toolNamespace);
    if (isPlainName(whole, longestToolName) && !taken)
        return whole;
    return plainName(toolNamespace.empty() ? name : toolNamespace + '.' + name, longestToolName);
}

const Tool* ToolNames::find(const std::string& flatName) const {
    const auto found = tools_.find(flatName);
    return found == tools_.end() ? nullptr : found->second;
}

} // namespace fusion
