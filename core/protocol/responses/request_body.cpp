#include "core/protocol/client_tools.h"
#include "core/protocol/extras.h"
#include "core/protocol/fitting/fitting.h"
#include "core/protocol/openai_shapes.h"
#include "core/protocol/responses/responses.h"

#include <set>

namespace fusion {
namespace {

json::object inputPart(const Part& part) {
    if (const auto* text = part.as<TextPart>())
        return merged({{"type", "input_text"}, {"text", text->text}}, part.extras.fields);
    if (const auto* image = part.as<ImagePart>()) {
        json::object object = merged({{"type", "input_image"}, {"image_url", imageUrl(*image)}}, part.extras.fields);
        object.emplace("detail", "auto");
        return object;
    }
    return part.extras.fields;
}

json::value callOutput(const std::vector<Part>& parts) {
    if (std::ranges::all_of(parts, [](const Part& part) { return part.as<TextPart>() != nullptr; }))
        return json::value(textOf(parts));
    json::array list;
    for (const Part& part : parts)
        list.push_back(inputPart(part));
    return list;
}

/// Writes a history as input items.
class InputItems {
public:
    void addInput(const Message& message) {
        json::array content;
        const auto endMessage = [&] {
            if (!content.empty())
                add({{"type", "message"}, {"role", "user"}, {"content", std::exchange(content, {})}}, message.extras);
        };
        for (const Part& part : message.parts) {
            if (const auto* result = part.as<ToolResult>()) {
                addResult(*result, part.extras);
            } else if (part.as<OpaquePart>() && part.as<OpaquePart>()->isItem) {
                endMessage();
                add({}, part.extras);
            } else {
                content.push_back(inputPart(part));
            }
        }
        endMessage();
    }

    void addReply(const Message& message) {
        for (const Part& part : message.parts) {
            if (const auto* text = part.as<TextPart>()) {
                json::array content;
                content.push_back(json::object{{"type", "output_text"}, {"text", text->text}});
                add({{"type", "message"}, {"role", "assistant"}, {"content", std::move(content)}},
                    {.fields = without(part.extras.fields, {"annotations"})});
            } else if (const auto* call = part.as<ToolCall>()) {
                if (call->custom)
                    customCalls_.insert(call->id);
                add(responsesCallItem(*call), part.extras);
            } else {
                add({}, part.extras);
            }
        }
    }

    json::array items() && { return std::move(items_); }

private:
    void addResult(const ToolResult& result, const Extras& extras) {
        if (extras.fields.contains("type"))
            return add({{extras.fields.contains("call_id") ? "call_id" : "id", result.callId}}, extras);
        const char* type = customCalls_.contains(result.callId) ? "custom_tool_call_output" : "function_call_output";
        add({{"type", type}, {"call_id", result.callId}, {"output", callOutput(result.content)}}, extras);
    }

    void add(json::object item, const Extras& extras) { items_.push_back(merged(std::move(item), extras.fields)); }

    json::array items_;
    std::set<std::string> customCalls_;
};

json::object responsesTool(Tool& tool, Protocol origin) {
    if (tool.kind == Tool::Kind::ServerSide)
        return tool.extras.fields;
    const bool custom = tool.kind == Tool::Kind::Custom;
    json::object object{{"type", custom ? "custom" : "function"}, {"name", tool.name}};
    if (!tool.description.empty())
        object["description"] = tool.description;
    if (!custom)
        object["parameters"] = std::move(tool.schema);
    object = merged(std::move(object), tool.extras.fields);
    object.stable_erase("namespace");
    // Only here is a tool strict unless it says otherwise, which would make its optional parameters required.
    if (origin != Protocol::Responses)
        object.emplace("strict", false);
    return object;
}

json::array responsesTools(Request& request) {
    json::array tools;
    std::string_view openNamespace;
    for (Tool& tool : request.tools) {
        if (!tool.toolNamespace.empty() && tool.toolNamespace != openNamespace) {
            tools.push_back(merged({{"type", "namespace"}, {"name", tool.toolNamespace}, {"tools", json::array()}},
                                   without(extra(tool.extras, "namespace"), {})));
        }
        openNamespace = tool.toolNamespace;
        (openNamespace.empty() ? tools : tools.back().at("tools").get_array())
            .push_back(responsesTool(tool, request.origin));
    }
    return tools;
}

/// With nothing stored at the provider, reasoning can be replayed only in its encrypted form.
void askForEncryptedReasoning(json::object& body) {
    body.emplace("store", false);
    json::value& include = body["include"];
    json::array& included = include.is_array() ? include.get_array() : include.emplace_array();
    if (const json::value wanted = "reasoning.encrypted_content"; !std::ranges::contains(included, wanted))
        included.push_back(wanted);
}

} // namespace

json::object responsesCallItem(const ToolCall& call) {
    if (call.ownItem) {
        const json::value& row = clientToolNamed(call.name);
        json::object item{{"call_id", call.id}};
        item[stringAt(row, "arguments")] = without(parseJson(call.arguments).value_or(nullptr), {});
        return merged(std::move(item), row.at("call").as_object());
    }
    json::object item{
        {"type", call.custom ? "custom_tool_call" : "function_call"}, {"call_id", call.id}, {"name", call.name}};
    if (!call.toolNamespace.empty())
        item["namespace"] = call.toolNamespace;
    item[call.custom ? "input" : "arguments"] = call.arguments.empty() && !call.custom ? "{}" : call.arguments;
    return item;
}

json::value responsesToolChoice(const Request& request) {
    const ToolChoice& choice = request.toolChoice;
    if (choice.mode != ToolChoice::Mode::Named)
        return json::value(toolModeName(choice.mode));
    const auto tool = std::ranges::find(request.tools, choice.name, &Tool::name);
    const Tool::Kind kind = tool == request.tools.end() ? Tool::Kind::Function : tool->kind;
    if (kind == Tool::Kind::ServerSide)
        return json::object{{"type", choice.name}};
    return json::object{{"type", kind == Tool::Kind::Custom ? "custom" : "function"}, {"name", choice.name}};
}

json::object responsesRequestBody(FittedRequest request) {
    json::object body{{"model", request.model}};
    InputItems input;
    for (const Message& message : request.messages) {
        if (message.speaker == Speaker::System)
            body["instructions"] = textOf(message.parts);
        else if (message.speaker == Speaker::User)
            input.addInput(message);
        else
            input.addReply(message);
    }
    body["input"] = std::move(input).items();
    if (!request.tools.empty()) {
        body["tools"] = responsesTools(request);
        body["tool_choice"] = responsesToolChoice(request);
    }
    if (request.format.kind != OutputFormat::Kind::Text) {
        json::object format{{"type", "json_object"}};
        if (request.format.kind == OutputFormat::Kind::JsonSchema) {
            format = merged({{"type", "json_schema"}}, schemaFormat(std::move(request.format)));
            if (request.origin != Protocol::Responses)
                format.emplace("strict", false);
        }
        body["text"] = json::object{{"format", std::move(format)}};
    }
    if (request.maxTokens)
        body["max_output_tokens"] = *request.maxTokens;
    addSampling(body, request);
    if (!request.reasoningEffort.empty())
        body["reasoning"] = json::object{{"effort", request.reasoningEffort}};
    body["stream"] = request.stream;
    body = merged(std::move(body), request.extras.fields);
    body.stable_erase("previous_response_id");
    askForEncryptedReasoning(body);
    return body;
}

} // namespace fusion
