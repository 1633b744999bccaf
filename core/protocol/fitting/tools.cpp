#include "core/protocol/extras.h"
#include "core/protocol/fitting/names.h"
#include "core/protocol/fitting/plain_schema.h"
#include "core/protocol/fitting/steps.h"

#include <algorithm>
#include <ranges>

namespace fusion {
namespace {

void makeFunction(Tool& tool) {
    const json::value& format = extra(tool.extras, "format");
    if (const std::string_view grammar = stringAt(format, "definition"); !grammar.empty())
        tool.description += placeholder("custom_grammar", grammar);
    const json::object input{{"type", "string"}, {"description", placeholder("custom_input")}};
    tool.schema = {
        {"type", "object"}, {"properties", json::object{{"input", input}}}, {"required", json::array{"input"}}};
    tool.kind = Tool::Kind::Function;
    tool.extras = {};
}

void flattenCalls(Request& request, const ToolNames& names) {
    for (Message& message : request.messages) {
        for (Part& part : message.parts) {
            if (auto* call = part.as<ToolCall>()) {
                call->name = names.flat(std::exchange(call->toolNamespace, {}), call->name);
                if (std::exchange(call->custom, false))
                    call->arguments = writeJson(json::object{{"input", call->arguments}});
            }
        }
    }
}

void flattenTools(Request& request) {
    const ToolNames names(request.tools);
    flattenCalls(request, names);
    if (const Tool* chosen = names.find(request.toolChoice.name))
        request.toolChoice.name = names.flat(chosen->toolNamespace, chosen->name);

    std::vector<std::string> flatNames;
    flatNames.reserve(request.tools.size());
    for (const Tool& tool : request.tools)
        flatNames.push_back(names.flat(tool.toolNamespace, tool.name));
    for (auto&& [tool, name] : std::views::zip(request.tools, flatNames)) {
        tool.name = std::move(name);
        tool.toolNamespace.clear();
        tool.extras.fields.stable_erase("namespace");
        if (tool.kind == Tool::Kind::Custom)
            makeFunction(tool);
    }
}

bool takesToolsAsTheyAre(const FittedRequest& request, const Target& target) {
    return request.origin == Protocol::Responses && target.protocol == Protocol::Responses &&
           !request.dialect.needs(Adjustment::PlainTools) &&
           std::ranges::all_of(request.tools, [](const Tool& tool) { return isPlainName(tool.name, longestToolName); });
}

void fitSchema(json::value& schema, const Dialect& dialect) {
    if (dialect.needs(Adjustment::PlainSchemas))
        schema = plainSchema(schema);
    if (!schema.is_object())
        schema.emplace_object();
    schema.get_object().emplace("type", "object");
    schema.get_object().emplace("properties", json::object());
}

} // namespace

Result<void> fitTools(FittedRequest& request, const Target& target) {
    if (auto defined = fitDefinedTools(request, target); !defined)
        return defined;
    if (!takesToolsAsTheyAre(request, target))
        flattenTools(request);
    for (Tool& tool : request.tools) {
        if (tool.kind == Tool::Kind::Function)
            fitSchema(tool.schema, request.dialect);
    }
    if (request.format.kind == OutputFormat::Kind::JsonSchema && request.dialect.needs(Adjustment::PlainSchemas))
        request.format.schema = plainSchema(request.format.schema);
    if (request.tools.empty())
        request.toolChoice = {};
    return {};
}

} // namespace fusion
