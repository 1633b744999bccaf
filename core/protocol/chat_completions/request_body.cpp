#include "core/protocol/chat_completions/chat_completions.h"
#include "core/protocol/extras.h"
#include "core/protocol/fitting/fitting.h"
#include "core/protocol/openai_shapes.h"

#include <format>

namespace fusion {
namespace {

constexpr std::size_t mostChatStops = 4;

json::object chatPart(const Part& part) {
    json::object object;
    if (const auto* text = part.as<TextPart>())
        object = {{"type", "text"}, {"text", text->text}};
    else if (const auto* image = part.as<ImagePart>())
        object = {{"type", "image_url"}, {"image_url", json::object{{"url", imageUrl(*image)}}}};
    return merged(std::move(object), part.extras.fields);
}

/// A string where one will do, since every provider takes that. With cache marks always a list, so that a
/// message keeps its form when the mark moves on.
json::value chatContent(const std::vector<Part>& parts, bool cacheMarks) {
    const auto isBareText = [](const Part& part) { return part.as<TextPart>() && part.extras.fields.empty(); };
    if (parts.empty() || (!cacheMarks && std::ranges::all_of(parts, isBareText)))
        return parts.size() == 1 ? json::value(parts.front().as<TextPart>()->text) : json::value(textOf(parts));
    json::array list;
    for (const Part& part : parts)
        list.push_back(chatPart(part));
    return list;
}

/// A tool message holds only text, so its images and files go to `following`.
json::object chatToolMessage(Part& part, std::vector<Part>& following, bool cacheMarks) {
    ToolResult& result = *part.as<ToolResult>();
    for (Part& piece : result.content) {
        if (!piece.as<TextPart>()) {
            following.push_back({.content = TextPart{placeholder("images_of_call", result.callId)}});
            const std::string note = placeholder(piece.as<ImagePart>() ? "moved_image" : "moved_file");
            following.push_back(std::exchange(piece, {.content = TextPart{note}}));
        }
    }
    if (const json::value& mark = extra(part.extras, "cache_control"); !mark.is_null() && !result.content.empty()) {
        result.content.back().extras.fields["cache_control"] = mark;
        part.extras.fields.stable_erase("cache_control");
    }
    return merged(
        {{"role", "tool"}, {"tool_call_id", result.callId}, {"content", chatContent(result.content, cacheMarks)}},
        part.extras.fields);
}

void addChatInput(json::array& messages, Message& message, bool cacheMarks) {
    if (holds<ToolResult>(message.parts)) {
        for (Part& part : std::exchange(message.parts, {})) {
            if (part.as<ToolResult>())
                messages.push_back(chatToolMessage(part, message.parts, cacheMarks));
            else
                message.parts.push_back(std::move(part));
        }
    }
    if (message.parts.empty())
        return;
    const std::string_view role = message.speaker == Speaker::System ? "system" : "user";
    json::object object(2);
    object.emplace("role", role);
    object.emplace("content", chatContent(message.parts, cacheMarks));
    messages.push_back(merged(std::move(object), message.extras.fields));
}

json::object chatAssistantMessage(Message& message, const Dialect& dialect) {
    json::object object{{"role", "assistant"}, {"content", nullptr}};
    std::string tagged;
    std::string reasoning;
    json::array calls;
    for (Part& part : message.parts) {
        if (const auto* call = part.as<ToolCall>()) {
            part.extras.fields.stable_erase("cache_control");
            calls.push_back(chatToolCall(*call, part.extras));
        } else if (const auto* thought = part.as<ReasoningPart>()) {
            // Reasoning goes back in the form that it came in.
            if (const std::string_view tag = extraText(part.extras, "tag"); !tag.empty())
                tagged += std::format("<{0}>{1}</{0}>\n\n", tag, thought->text);
            else
                reasoning += thought->text;
            if (const json::value& details = extra(part.extras, "reasoning_details"); !details.is_null())
                object["reasoning_details"] = details;
        }
    }
    if (const std::string text = std::move(tagged) + textOf(message.parts); !text.empty() || calls.empty())
        object["content"] = text;
    // Those that insist on the field take an empty one as missing.
    if (!reasoning.empty() || dialect.needs(Adjustment::FillReasoning))
        object["reasoning_content"] = reasoning.empty() ? " " : reasoning;
    if (!calls.empty())
        object["tool_calls"] = std::move(calls);
    return merged(std::move(object), message.extras.fields);
}

json::object chatTool(Tool& tool) {
    if (tool.kind == Tool::Kind::ServerSide)
        return tool.extras.fields;
    json::object function{{"name", tool.name}};
    if (!tool.description.empty())
        function["description"] = tool.description;
    function["parameters"] = std::move(tool.schema);
    if (const json::value& strict = extra(tool.extras, "strict"); !strict.is_null())
        function["strict"] = strict;
    tool.extras.fields.stable_erase("strict");
    return merged({{"type", "function"}, {"function", std::move(function)}}, tool.extras.fields);
}

void addChatTools(json::object& body, Request& request) {
    if (request.tools.empty())
        return;
    json::array& tools = body["tools"].emplace_array();
    for (Tool& tool : request.tools)
        tools.push_back(chatTool(tool));
    const ToolChoice& choice = request.toolChoice;
    if (choice.mode == ToolChoice::Mode::Named)
        body["tool_choice"] = {{"type", "function"}, {"function", json::object{{"name", choice.name}}}};
    else if (choice.mode != ToolChoice::Mode::Auto)
        body["tool_choice"] = toolModeName(choice.mode);
}

} // namespace

json::object chatToolCall(const ToolCall& call, const Extras& extras) {
    const std::string_view type = call.custom ? "custom" : "function";
    json::object object{{"id", call.id}, {"type", type}};
    json::object& details = object[type].emplace_object();
    details["name"] = call.name;
    details[call.custom ? "input" : "arguments"] = call.arguments.empty() && !call.custom ? "{}" : call.arguments;
    return restored(std::move(object), extras, Protocol::Chat);
}

json::object chatRequestBody(FittedRequest request) {
    json::object body{{"model", request.model}};
    json::array& messages = body["messages"].emplace_array();
    messages.reserve(request.messages.size());
    for (Message& kept : request.messages) {
        // Each is freed once it is written, so that the next takes its memory.
        if (Message message = std::move(kept); message.speaker == Speaker::Assistant)
            messages.push_back(chatAssistantMessage(message, request.dialect));
        else
            addChatInput(messages, message, request.cacheMarks);
    }
    addChatTools(body, request);
    if (request.format.kind == OutputFormat::Kind::JsonObject)
        body["response_format"] = json::object{{"type", "json_object"}};
    else if (request.format.kind == OutputFormat::Kind::JsonSchema)
        body["response_format"] = {{"type", "json_schema"}, {"json_schema", schemaFormat(std::move(request.format))}};
    if (request.maxTokens)
        body[request.dialect.needs(Adjustment::MaxCompletionTokens) ? "max_completion_tokens" : "max_tokens"] =
            *request.maxTokens;
    addSampling(body, request);
    request.stop.resize(std::min(request.stop.size(), mostChatStops));
    if (!request.stop.empty())
        body["stop"] = json::array(request.stop.begin(), request.stop.end());
    if (!request.reasoningEffort.empty())
        body["reasoning_effort"] = request.reasoningEffort;
    body["stream"] = request.stream;
    if (request.stream)
        body["stream_options"] = json::object{{"include_usage", true}};
    else
        request.extras.fields.stable_erase("stream_options");
    return merged(std::move(body), request.extras.fields);
}

} // namespace fusion
