#include "core/protocol/extras.h"
#include "core/protocol/fitting/fitting.h"
#include "core/protocol/messages/messages.h"

namespace fusion {
namespace {

constexpr std::int64_t leastThinkingBudget = 1024;

json::array messagesBlocks(const std::vector<Part>& parts) {
    json::array blocks;
    blocks.reserve(parts.size());
    for (const Part& part : parts)
        blocks.push_back(messagesBlock(part));
    return blocks;
}

json::object imageSource(const ImagePart& image) {
    if (!image.url.empty())
        return {{"type", "url"}, {"url", image.url}};
    return {{"type", "base64"}, {"media_type", image.mediaType}, {"data", image.base64}};
}

/// Another protocol's history can hold arguments that are no object. They stay visible as text.
json::value toolInput(const ToolCall& call) {
    auto input = parseJson(call.arguments.empty() ? "{}" : std::string_view(call.arguments));
    if (input && input->is_object())
        return std::move(*input);
    return json::object{{"arguments", call.arguments}};
}

json::object toolResultBlock(const ToolResult& result) {
    json::object block{{"type", "tool_result"}, {"tool_use_id", result.callId}};
    if (result.content.size() == 1 && result.content[0].as<TextPart>() && result.content[0].extras.fields.empty())
        block["content"] = result.content[0].as<TextPart>()->text;
    else if (!result.content.empty())
        block["content"] = messagesBlocks(result.content);
    if (result.failed)
        block["is_error"] = true;
    return block;
}

json::object messagesTool(Tool& tool) {
    if (tool.kind == Tool::Kind::ServerSide)
        return tool.extras.fields;
    json::object object{{"name", tool.name}};
    if (!tool.description.empty())
        object["description"] = tool.description;
    object["input_schema"] = std::move(tool.schema);
    return merged(std::move(object), tool.extras.fields);
}

void addMessagesTools(json::object& body, Request& request) {
    if (request.tools.empty())
        return;
    json::array& tools = body["tools"].emplace_array();
    for (Tool& tool : request.tools)
        tools.push_back(messagesTool(tool));

    const ToolChoice& choice = request.toolChoice;
    if (choice == ToolChoice())
        return;
    constexpr std::array types{"auto", "none", "any", "tool"};
    json::object& written = body["tool_choice"].emplace_object();
    written["type"] = types[static_cast<std::size_t>(choice.mode)];
    if (choice.mode == ToolChoice::Mode::Named)
        written["name"] = choice.name;
    if (choice.parallel && choice.mode != ToolChoice::Mode::None)
        written["disable_parallel_tool_use"] = !*choice.parallel;
}

/// Settles `thinking` among the extras, and says whether the model will think.
bool settleThinking(FittedRequest& request) {
    json::object& fields = request.extras.fields;
    if ((request.origin != Protocol::Messages || request.effortByRole) && !request.reasoningEffort.empty()) {
        fields["thinking"] = json::object{{"type", "adaptive"}};
        json::value& output = fields["output_config"];
        (output.is_object() ? output.get_object() : output.emplace_object())["effort"] = request.reasoningEffort;
    }
    json::value* thinking = fields.if_contains("thinking");
    if (!thinking || !thinking->is_object() || stringAt(*thinking, "type") == "disabled")
        return false;

    const bool forcesTool =
        request.toolChoice.mode == ToolChoice::Mode::Required || request.toolChoice.mode == ToolChoice::Mode::Named;
    const bool overBudget = integerAt(*thinking, "budget_tokens") >= *request.maxTokens;
    if (forcesTool || (overBudget && *request.maxTokens <= leastThinkingBudget) ||
        request.dialect.needs(Adjustment::WithoutThinking) || request.dialect.dropped.contains("thinking")) {
        fields.stable_erase("thinking");
        // Its edits of thinking blocks are refused once thinking is off.
        fields.stable_erase("context_management");
        return false;
    }
    if (overBudget)
        thinking->get_object()["budget_tokens"] = std::max(*request.maxTokens / 2, leastThinkingBudget);
    return true;
}

} // namespace

json::object messagesBlock(const Part& part) {
    json::object block;
    if (const auto* text = part.as<TextPart>()) {
        block = {{"type", "text"}, {"text", text->text}};
    } else if (const auto* image = part.as<ImagePart>()) {
        block = {{"type", "image"}, {"source", imageSource(*image)}};
    } else if (const auto* call = part.as<ToolCall>()) {
        block = {{"type", "tool_use"}, {"id", call->id}, {"name", call->name}, {"input", toolInput(*call)}};
    } else if (const auto* result = part.as<ToolResult>()) {
        block = toolResultBlock(*result);
    } else if (const auto* reasoning = part.as<ReasoningPart>();
               reasoning && extraText(part.extras, "type") != "redacted_thinking") {
        block = {
            {"type", "thinking"}, {"thinking", reasoning->text}, {"signature", extraText(part.extras, "signature")}};
    }
    return restored(std::move(block), part.extras, Protocol::Messages);
}

json::object messagesRequestBody(FittedRequest request) {
    json::object body{{"model", request.model}, {"max_tokens", *request.maxTokens}};
    json::array messages;
    messages.reserve(request.messages.size());
    for (Message& kept : request.messages) {
        // Each is freed once it is written, so that the next takes its memory.
        if (const Message message = std::move(kept); message.speaker == Speaker::System) {
            body["system"] = messagesBlocks(message.parts);
        } else {
            const std::string_view role = message.speaker == Speaker::User ? "user" : "assistant";
            messages.push_back(
                merged({{"role", role}, {"content", messagesBlocks(message.parts)}}, message.extras.fields));
        }
    }
    body["messages"] = std::move(messages);
    addMessagesTools(body, request);
    if (request.format.kind == OutputFormat::Kind::JsonSchema) {
        json::object format{{"type", "json_schema"}, {"schema", std::move(request.format.schema)}};
        body["output_config"] = json::object{{"format", std::move(format)}};
    }
    if (!settleThinking(request)) {
        if (request.temperature)
            body["temperature"] = std::min(*request.temperature, 1.0);
        if (request.topP)
            body["top_p"] = *request.topP;
    }
    if (!request.stop.empty())
        body["stop_sequences"] = json::array(request.stop.begin(), request.stop.end());
    body["stream"] = request.stream;
    return merged(std::move(body), request.extras.fields);
}

} // namespace fusion
