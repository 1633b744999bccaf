#include "core/protocol/messages/messages.h"

namespace fusion {
namespace {

/// Reads a block that may stand anywhere.
Part readPlainBlock(Fields& fields) {
    Part part{.content = OpaquePart{}};
    fields.require("type");
    if (fields.is("type", "text")) {
        fields.take("type");
        fields.require("text");
        part.content = TextPart{fields.text("text")};
    } else if (fields.is("type", "image") && stringAt(fields.peek("source"), "type") != "file") {
        fields.take("type");
        fields.require("source");
        fields.within("source", [&](Fields& source) {
            if (source.choice("type", {"base64", "url"}) == 0)
                part.content = ImagePart{.mediaType = source.name("media_type"), .base64 = source.name("data")};
            else
                part.content = ImagePart{.url = source.name("url")};
        });
    } else if (fields.is("type", "tool_use") || fields.is("type", "tool_result")) {
        fields.fail(
            "type",
            Text::tr("%1 is out of place: tool_use belongs in an assistant's message, and tool_result in a user's."));
    }
    part.extras = fields.rest();
    return part;
}

Part readUserBlock(Fields& fields) {
    if (!fields.is("type", "tool_result"))
        return readPlainBlock(fields);
    fields.take("type");
    return {ToolResult{.callId = fields.name("tool_use_id"),
                       .content = fields.content("content", readPlainBlock),
                       .failed = fields.flag("is_error").value_or(false)},
            fields.rest()};
}

Part readAssistantBlock(Fields& fields) {
    if (fields.is("type", "thinking") || fields.is("type", "redacted_thinking"))
        return {ReasoningPart{fields.text("thinking")}, fields.rest()};
    if (!fields.is("type", "tool_use"))
        return readPlainBlock(fields);
    fields.take("type");
    const json::value input = fields.object("input");
    return {ToolCall{.id = fields.name("id"),
                     .name = fields.name("name"),
                     .arguments = input.is_null() ? "{}" : writeJson(input)},
            fields.rest()};
}

Message readMessagesMessage(Fields& fields) {
    constexpr std::array readers{readPlainBlock, readUserBlock, readAssistantBlock};
    const std::size_t role = fields.choice("role", {"system", "user", "assistant"});
    fields.require("content");
    return {static_cast<Speaker>(role), fields.content("content", readers[role]), fields.rest()};
}

Tool readMessagesTool(Fields& fields) {
    if (fields.peek("type").is_string() && !fields.is("type", "custom")) {
        std::string name(fields.peek(fields.peek("name").is_string() ? "name" : "type").get_string());
        return {.kind = Tool::Kind::ServerSide, .name = std::move(name), .extras = fields.rest()};
    }
    return {.name = fields.name("name"),
            .description = fields.text("description"),
            .schema = fields.object("input_schema"),
            .extras = fields.rest()};
}

void readMessagesToolChoice(Fields& fields, ToolChoice& choice) {
    choice.mode = static_cast<ToolChoice::Mode>(fields.choice("type", {"auto", "none", "any", "tool"}));
    if (choice.mode == ToolChoice::Mode::Named)
        choice.name = fields.name("name");
    choice.parallel = fields.flag("disable_parallel_tool_use").transform(std::logical_not());
}

/// Both fields stay in the extras, which is how a Messages provider gets them.
std::string effortOf(const Fields& fields) {
    constexpr std::int64_t mostLowBudget = 4096;
    constexpr std::int64_t mostMediumBudget = 16384;
    if (const std::string_view effort = stringAt(fields.peek("output_config"), "effort"); !effort.empty())
        return std::string(effort);
    const auto budget = integerAt(fields.peek("thinking"), "budget_tokens");
    return !budget ? "" : *budget <= mostLowBudget ? "low" : *budget <= mostMediumBudget ? "medium" : "high";
}

} // namespace

void readMessagesRequest(Fields& fields, Request& request) {
    if (std::vector<Part> system = fields.content("system", readPlainBlock); !system.empty())
        request.messages.push_back({Speaker::System, std::move(system)});
    const std::size_t systemMessages = request.messages.size();
    fields.require("messages");
    fields.each("messages", [&](Fields& message) { request.messages.push_back(readMessagesMessage(message)); });
    if (request.messages.size() == systemMessages)
        fields.fail("messages", Text::tr("%1 must not be empty."));
    fields.each("tools", [&](Fields& tool) { request.tools.push_back(readMessagesTool(tool)); });
    fields.within("tool_choice", [&](Fields& choice) { readMessagesToolChoice(choice, request.toolChoice); });

    const auto readFormat = [&](Fields& format) {
        format.choice("type", {"json_schema"});
        format.require("schema");
        request.format = {.kind = OutputFormat::Kind::JsonSchema, .schema = format.object("schema")};
    };
    fields.within("output_format", readFormat);
    fields.within("output_config", [&](Fields& config) { config.within("format", readFormat); });
    request.maxTokens = fields.count("max_tokens", 0);
    request.temperature = fields.number("temperature", 2);
    request.topP = fields.number("top_p", 1);
    request.stop = fields.texts("stop_sequences");
    request.reasoningEffort = effortOf(fields);
}

} // namespace fusion
