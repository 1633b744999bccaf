#include "core/mcp/mcp_catalogue.h"

#include "core/text/strings.h"

#include <algorithm>
#include <format>

namespace fusion {

Result<json::value> catalogueEntry(const json::value& catalogue, std::string_view kind, std::string_view name) {
    std::vector<std::string> names;
    for (const json::value& entry : arrayAt(catalogue, kind)) {
        if (names.emplace_back(stringAt(entry, "name")) == name)
            return entry;
    }
    return std::unexpected(invalidRequest(
        std::format("“{}” is not among the {}, which are {}.", firstBytes(name, 80), kind, joined(names, ", "))));
}

json::object listedPrompts(const json::value& catalogue) {
    json::array prompts = arrayAt(catalogue, "prompts");
    for (json::value& prompt : prompts)
        prompt.as_object().erase("text");
    return json::object{{"prompts", std::move(prompts)}};
}

Result<json::object> filledPrompt(const json::value& catalogue, const json::value& parameters) {
    return catalogueEntry(catalogue, "prompts", stringAt(parameters, "name")).transform([&](const json::value& prompt) {
        std::string text(stringAt(prompt, "text"));
        for (const json::value& argument : arrayAt(prompt, "arguments")) {
            const std::string_view given =
                trimmed(stringAt(member(parameters, "arguments"), stringAt(argument, "name")));
            if (!given.empty())
                text += std::format("\n\n{}: {}", stringAt(argument, "title"), given);
        }
        const json::object message{{"role", "user"}, {"content", json::object{{"type", "text"}, {"text", text}}}};
        return json::object{{"description", prompt.at("description")}, {"messages", json::array(1, message)}};
    });
}

std::optional<std::string> findArgumentFault(const json::value& tool, const json::value& arguments) {
    const json::value& schema = tool.at("inputSchema");
    if (!arguments.is_object() && !arguments.is_null())
        return "The arguments must be a JSON object.";
    std::vector<std::string> known;
    for (const auto& [name, property] : schema.at("properties").as_object()) {
        const json::value& given = member(arguments, known.emplace_back(name));
        const bool isList = stringAt(property, "type") == "array";
        const bool fits = isList ? given.is_array() && std::ranges::all_of(given.get_array(), &json::value::is_string)
                                 : given.is_string();
        if (!fits && !given.is_null())
            return std::format("`{}` must be {}.", known.back(), isList ? "a list of strings" : "a string");
    }
    // A misspelt argument would otherwise be left out of a call that is paid for.
    for (const auto& given : arguments.is_object() ? arguments.get_object() : json::object()) {
        if (const std::string_view name = given.key(); !std::ranges::contains(known, name))
            return std::format("There is no argument `{}`. The tool takes {}.", firstBytes(name, 80),
                               joined(known, ", "));
    }
    for (const json::value& name : arrayAt(schema, "required")) {
        if (trimmed(stringAt(arguments, name.as_string())).empty())
            return std::format("`{}` is required, and must not be empty.", std::string_view(name.as_string()));
    }
    return std::nullopt;
}

} // namespace fusion
