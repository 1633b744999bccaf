#include "core/protocol/chat_completions/chat_completions.h"
#include "core/protocol/extras.h"
#include "core/protocol/openai_shapes.h"

namespace fusion {
namespace {

Part readChatPart(Fields& fields) {
    Part part{.content = OpaquePart{}};
    fields.require("type");
    if (fields.is("type", "text") || fields.is("type", "refusal")) {
        const std::string key = fields.text("type");
        fields.require(key);
        part.content = TextPart{fields.text(key)};
    } else if (fields.is("type", "image_url")) {
        fields.take("type");
        fields.require("image_url");
        if (fields.peek("image_url").is_string())
            part.content = imageFromUrl(fields.name("image_url"));
        else
            fields.within("image_url", [&](Fields& image) { part.content = imageFromUrl(image.name("url")); });
    }
    part.extras = fields.rest();
    return part;
}

/// Tools, calls and choices keep their details under the name of their type.
bool readsAsCustom(Fields& fields, const Fields::Reader& readDetails) {
    const bool custom = fields.take("type") == "custom";
    const std::string_view key = custom ? "custom" : "function";
    fields.require(key);
    fields.within(key, readDetails);
    return custom;
}

Part readChatCall(Fields& fields) {
    ToolCall call{.id = fields.text("id")};
    fields.take("index");
    call.custom = readsAsCustom(fields, [&](Fields& details) {
        call.name = details.name("name");
        call.arguments = details.peek("arguments").is_object() ? writeJson(details.take("arguments"))
                                                               : details.text("arguments") + details.text("input");
        details.rest();
    });
    return {std::move(call), fields.rest()};
}

void readChatAssistant(Fields& fields, Message& message) {
    Part reasoning{.content = ReasoningPart{fields.text("reasoning_content")}};
    std::string& thought = reasoning.as<ReasoningPart>()->text;
    if (const json::value other = fields.take("reasoning"); other.is_string() && thought.empty())
        thought = other.get_string();
    if (fields.has("reasoning_details"))
        reasoning.extras.fields["reasoning_details"] = fields.take("reasoning_details");
    if (!thought.empty() || !reasoning.extras.fields.empty())
        message.parts.insert(message.parts.begin(), std::move(reasoning));
    if (fields.peek("refusal").is_string())
        message.parts.push_back({TextPart{fields.text("refusal")}});
    std::erase_if(message.parts,
                  [](const Part& part) { return part.as<TextPart>() && part.as<TextPart>()->text.empty(); });
    fields.each("tool_calls", [&](Fields& call) { message.parts.push_back(readChatCall(call)); });
    // SDKs add this to a reply, and providers refuse it in a history.
    fields.take("parsed");
}

void readChatMessage(Fields& fields, std::vector<Message>& messages) {
    enum class Role { System, Developer, User, Assistant, Tool };
    const auto role = static_cast<Role>(fields.choice("role", {"system", "developer", "user", "assistant", "tool"}));
    if (role != Role::Assistant && role != Role::Tool)
        fields.require("content");
    Message message{.parts = fields.content("content", readChatPart)};
    if (role == Role::Tool) {
        fields.require("tool_call_id");
        ToolResult result{fields.text("tool_call_id"), std::move(message.parts)};
        if (messages.empty() || !holds<ToolResult>(messages.back().parts))
            messages.emplace_back();
        messages.back().parts.push_back({std::move(result), fields.rest()});
        return;
    }
    if (role == Role::Assistant)
        readChatAssistant(fields, message);
    message.speaker = role == Role::User        ? Speaker::User
                      : role == Role::Assistant ? Speaker::Assistant
                                                : Speaker::System;
    message.extras = fields.rest();
    messages.push_back(std::move(message));
}

Tool readChatTool(Fields& fields) {
    if (fields.peek("type").is_string() && !fields.is("type", "function") && !fields.is("type", "custom")) {
        std::string type(fields.peek("type").get_string());
        return {.kind = Tool::Kind::ServerSide, .name = std::move(type), .extras = fields.rest()};
    }
    Tool tool;
    json::object shared; // With Responses, which has these beside the name.
    const bool custom = readsAsCustom(fields, [&](Fields& details) {
        tool.name = details.name("name");
        tool.description = details.text("description");
        tool.schema = details.object("parameters");
        if (const auto strict = details.flag("strict"))
            shared["strict"] = *strict;
        if (const json::value format = details.take("format"); !format.is_null())
            shared["format"] = member(format, "grammar");
    });
    tool.kind = custom ? Tool::Kind::Custom : Tool::Kind::Function;
    tool.extras = {Protocol::Chat, merged(fields.rest().fields, shared)};
    return tool;
}

void readChatToolChoice(Fields& fields, ToolChoice& choice) {
    choice.parallel = fields.flag("parallel_tool_calls");
    if (fields.peek("tool_choice").is_object()) {
        choice.mode = ToolChoice::Mode::Named;
        fields.within("tool_choice", [&](Fields& named) {
            readsAsCustom(named, [&](Fields& details) { choice.name = details.name("name"); });
        });
    } else if (fields.has("tool_choice")) {
        choice.mode = readToolMode(fields);
    }
}

void refuseWhatChatCannotCarry(Fields& fields) {
    if (fields.count("n") > 1)
        fields.fail("n", Text::tr("%1 must be 1: the gateway gives one answer to a request."));
    if (fields.peek("logprobs") == true)
        fields.fail("logprobs", Text::tr("%1 is not supported: the gateway returns no log probabilities."));
    if (fields.has("audio"))
        fields.fail("audio", Text::tr("%1 is not supported: the gateway returns only text and tool calls."));
    if (fields.has("functions"))
        fields.fail("functions", Text::tr("%1 is not supported. Use tools instead."));
}

} // namespace

void readChatRequest(Fields& fields, Request& request) {
    refuseWhatChatCannotCarry(fields);
    fields.require("messages");
    fields.each("messages", [&](Fields& message) { readChatMessage(message, request.messages); });
    if (request.messages.empty())
        fields.fail("messages", Text::tr("%1 must not be empty."));
    fields.each("tools", [&](Fields& tool) { request.tools.push_back(readChatTool(tool)); });
    readChatToolChoice(fields, request.toolChoice);
    fields.within("response_format", [&](Fields& format) {
        request.format.kind = readFormatKind(format);
        if (request.format.kind == OutputFormat::Kind::JsonSchema)
            format.require("json_schema");
        format.within("json_schema", [&](Fields& schema) { readSchemaFormat(schema, request.format); });
    });
    request.maxTokens = fields.count("max_tokens");
    if (const auto limit = fields.count("max_completion_tokens"))
        request.maxTokens = limit;
    request.temperature = fields.number("temperature", 2);
    request.topP = fields.number("top_p", 1);
    request.stop = fields.texts("stop");
    request.reasoningEffort = fields.text("reasoning_effort");
}

} // namespace fusion
