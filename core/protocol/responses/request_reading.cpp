#include "core/protocol/extras.h"
#include "core/protocol/openai_shapes.h"
#include "core/protocol/responses/responses.h"

#include <algorithm>
#include <span>

namespace fusion {
namespace {

void readResponsesTool(Fields& fields, std::vector<Tool>& tools) {
    const std::string type = fields.name("type");
    if (type == "function" || type == "custom") {
        tools.push_back({.kind = type == "custom" ? Tool::Kind::Custom : Tool::Kind::Function,
                         .name = fields.name("name"),
                         .description = fields.text("description"),
                         .schema = fields.object("parameters"),
                         .extras = fields.rest()});
    } else if (type == "namespace") {
        const std::string name = fields.name("name");
        const std::size_t first = tools.size();
        fields.each("tools", [&](Fields& tool) { readResponsesTool(tool, tools); });
        for (Tool& tool : std::span(tools).subspan(first))
            tool.toolNamespace = name;
        if (first < tools.size())
            tools[first].extras.fields["namespace"] = fields.rest().fields;
    } else {
        tools.push_back({.kind = Tool::Kind::ServerSide,
                         .name = type,
                         .extras = {Protocol::Responses, merged({{"type", type}}, fields.rest().fields)}});
    }
}

void readResponsesToolChoice(Fields& fields, ToolChoice& choice) {
    choice.parallel = fields.flag("parallel_tool_calls");
    if (fields.peek("tool_choice").is_object()) {
        choice.mode = ToolChoice::Mode::Named;
        fields.within("tool_choice", [&](Fields& named) {
            if (named.is("type", "allowed_tools"))
                named.fail("type", Text::tr("%1 cannot be allowed_tools. Send only the allowed tools instead."));
            const std::string type = named.name("type");
            choice.name = type == "function" || type == "custom" ? named.name("name") : type;
        });
    } else if (fields.has("tool_choice")) {
        choice.mode = readToolMode(fields);
    }
}

void refuseStoredState(Fields& fields) {
    for (const char* key : {"conversation", "prompt"}) {
        if (const json::value value = fields.take(key); !value.is_null() && value != "")
            fields.fail(key, Text::tr("%1 is not supported. Use previous_response_id, or send everything as input."));
    }
    const json::value& previous = fields.peek("previous_response_id");
    if (!previous.is_null() && previous != "" && !fields.has(previousItemsKey))
        fields.fail("previous_response_id", Text::tr("%1 must be the id of a stored response."));
    if (fields.flag("background") == true)
        fields.fail("background", Text::tr("%1 is not supported. Use a stream for a long request."));
}

} // namespace

void readResponsesTools(Fields& fields, std::vector<Tool>& tools) {
    std::vector<Tool> added;
    fields.each("tools", [&](Fields& tool) { readResponsesTool(tool, added); });
    const auto known = std::ssize(tools);
    for (Tool& tool : added) {
        const auto same = std::find_if(tools.begin(), tools.begin() + known, [&](const Tool& other) {
            return other.name == tool.name && other.toolNamespace == tool.toolNamespace &&
                   (tool.kind != Tool::Kind::ServerSide || other == tool);
        });
        if (same == tools.begin() + known) {
            tools.push_back(std::move(tool));
        } else {
            tool.foundBySearch = same->foundBySearch;
            *same = std::move(tool);
        }
    }
}

void readResponsesRequest(Fields& fields, Request& request) {
    refuseStoredState(fields);
    if (std::string instructions = fields.text("instructions"); !instructions.empty())
        request.messages.push_back(textMessage(Speaker::System, std::move(instructions)));
    if (!fields.has(previousItemsKey))
        fields.require("input");
    readResponsesTools(fields, request.tools);
    readResponsesInput(fields, request);
    if (request.messages.empty())
        fields.fail("input", Text::tr("%1 must not be empty."));
    readResponsesToolChoice(fields, request.toolChoice);
    fields.within("text", [&](Fields& text) {
        text.within("format", [&](Fields& format) {
            request.format.kind = readFormatKind(format);
            if (request.format.kind == OutputFormat::Kind::JsonSchema)
                readSchemaFormat(format, request.format);
        });
    });
    fields.within("reasoning", [&](Fields& reasoning) { request.reasoningEffort = reasoning.text("effort"); });
    request.maxTokens = fields.count("max_output_tokens");
    request.temperature = fields.number("temperature", 2);
    request.topP = fields.number("top_p", 1);
}

} // namespace fusion
