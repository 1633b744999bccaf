#include "core/protocol/client_tools.h"
#include "core/protocol/extras.h"
#include "core/protocol/fitting/fitting.h"
#include "core/protocol/openai_shapes.h"
#include "core/protocol/responses/compaction.h"
#include "core/protocol/responses/responses.h"
#include "core/protocol/shapes.h"

#include <set>
#include <span>

namespace fusion {
namespace {

Part readResponsesPart(Fields& fields) {
    Part part{.content = OpaquePart{}};
    fields.require("type");
    if (fields.is("type", "input_text") || fields.is("type", "output_text") || fields.is("type", "text")) {
        fields.take("type");
        fields.require("text");
        part.content = TextPart{fields.text("text")};
    } else if (fields.is("type", "refusal") || fields.is("type", "encrypted_content")) {
        // Only OpenAI's own backend encrypts what Codex's agents tell each other.
        const std::string key = fields.text("type");
        fields.require(key);
        part.content = TextPart{fields.text(key)};
    } else if (fields.is("type", "input_image") && !fields.has("file_id")) {
        fields.take("type");
        part.content = imageFromUrl(fields.name("image_url"));
    }
    part.extras = fields.rest();
    return part;
}

/// An item's id and status describe a stored copy, which no provider has.
Extras itemExtras(Fields& item) {
    for (const char* key : {"type", "id", "status", "parsed_arguments"})
        item.take(key);
    return item.rest();
}

Part readCallItem(Fields& item) {
    const bool custom = item.is("type", "custom_tool_call");
    return {ToolCall{.id = item.name("call_id"),
                     .name = item.name("name"),
                     .toolNamespace = item.text("namespace"),
                     .arguments = item.text(custom ? "input" : "arguments"),
                     .custom = custom},
            itemExtras(item)};
}

Part readReasoningItem(Fields& item) {
    Extras extras{Protocol::Responses, without(item.rest().fields, {"status"})};
    if (extraText(extras, "id").starts_with(ownReasoningPrefix))
        extras.fields.stable_erase("id");
    return {ReasoningPart{responsesReasoningText(extras.fields)}, std::move(extras)};
}

/// The whole item stays in the extras, for a provider that knows the tool.
Part clientToolResult(const json::value& item) {
    const json::value& output = member(item, "output");
    std::string text = output.is_null()     ? std::string(stringAt(item, "status"))
                       : output.is_string() ? std::string(output.get_string())
                                            : writeJson(output);
    for (const json::value& tool : arrayAt(item, "tools"))
        text.append("\n").append(placeholder("tool_reference", stringAt(tool, "name")));
    // The result of local_shell names its call by `id`.
    const bool byCallId = member(item, "call_id").is_string();
    return {ToolResult{std::string(stringAt(item, byCallId ? "call_id" : "id")),
                       {{TextPart{std::move(text)}}},
                       stringAt(item, "status") == "failed"},
            {Protocol::Responses, without(item, {byCallId ? "id" : ""})}};
}

class InputItemReader {
public:
    explicit InputItemReader(Request& request) : messages_(request.messages), tools_(request.tools) {}

    void read(Fields& item) {
        if (item.is("type", "item_reference")) {
            item.fail("id", Text::tr("%1 names an item that is not stored. Send the item itself."));
        } else if (!item.peek("type").is_string() || item.is("type", "message")) {
            readMessage(item);
        } else if (item.is("type", "function_call") || item.is("type", "custom_tool_call")) {
            add(Speaker::Assistant, readCallItem(item));
        } else if (item.is("type", "function_call_output") || item.is("type", "custom_tool_call_output")) {
            add(Speaker::User,
                {ToolResult{item.text("call_id"), item.content("output", readResponsesPart)}, itemExtras(item)});
        } else if (item.is("type", "reasoning")) {
            add(Speaker::Assistant, readReasoningItem(item));
        } else if (item.is("type", "additional_tools")) {
            readResponsesTools(item, tools_);
        } else if (item.is("type", "agent_message")) {
            messages_.push_back({Speaker::User, item.content("content", readResponsesPart)});
        } else if (std::optional<std::string> summary = summaryIn(item.peek("encrypted_content"))) {
            messages_.push_back(textMessage(Speaker::User, placeholder("summary", *summary)));
        } else {
            readOther(item);
        }
    }

private:
    /// One reply is several items, and so are the results of its calls.
    void add(Speaker speaker, Part part) {
        const bool continues = !messages_.empty() && messages_.back().speaker == speaker &&
                               (speaker == Speaker::Assistant || holds<ToolResult>(messages_.back().parts));
        if (!continues)
            messages_.push_back({.speaker = speaker});
        messages_.back().parts.push_back(std::move(part));
    }

    void readMessage(Fields& item) {
        constexpr std::array speakers{Speaker::System, Speaker::System, Speaker::User, Speaker::Assistant};
        const Speaker speaker = speakers[item.choice("role", {"system", "developer", "user", "assistant"})];
        item.require("content");
        Message message{speaker, item.content("content", readResponsesPart), itemExtras(item)};
        if (speaker != Speaker::Assistant)
            return messages_.push_back(std::move(message));
        for (Part& part : message.parts) {
            if (part.as<TextPart>())
                part.extras = message.extras;
            add(speaker, std::move(part));
        }
    }

    void readOther(Fields& fields) {
        json::value item = fields.remaining();
        const std::string_view type = stringAt(item, "type");
        const std::string callId(stringAt(item, "call_id"));
        const bool isResult = !clientToolOfResult(type).is_null();
        if (std::optional<Part> call = clientToolCall(item))
            return add(Speaker::Assistant, std::move(*call));
        if (isResult && !providersCalls_.contains(callId)) {
            const std::size_t known = tools_.size();
            readResponsesTools(fields, tools_);
            for (Tool& tool : std::span(tools_).subspan(known))
                tool.foundBySearch = true;
            return add(Speaker::User, clientToolResult(item));
        }
        const bool byModel = isResult || isListed(shapeTable("responses_items_of_models"), type);
        if (byModel && type.ends_with("_call"))
            providersCalls_.insert(callId);
        add(byModel ? Speaker::Assistant : Speaker::User,
            {OpaquePart{.isItem = true}, {Protocol::Responses, std::move(item.get_object())}});
    }

    std::vector<Message>& messages_;
    std::vector<Tool>& tools_;
    std::set<std::string> providersCalls_;
};

} // namespace

std::optional<Part> clientToolCall(const json::value& item) {
    const json::value& row = clientToolOfCall(item);
    if (row.is_null())
        return std::nullopt;
    const std::string_view key = stringAt(row, "arguments");
    return Part{ToolCall{.id = std::string(stringAt(item, "call_id")),
                         .name = std::string(stringAt(row, "name")),
                         .arguments = writeJson(without(member(item, key), {})),
                         .ownItem = true},
                {Protocol::Responses, without(item, {"type", "id", "status", "call_id", key})}};
}

json::array inputItemsOf(const json::object& request) {
    const json::value& input = fieldIn(request, "input");
    if (input.is_string())
        return json::array(1, json::object{{"role", "user"}, {"content", input}});
    return input.is_array() ? input.get_array() : json::array();
}

void readResponsesInput(Fields& fields, Request& request) {
    InputItemReader reader(request);
    const auto read = [&](Fields& item) { reader.read(item); };
    fields.each(previousItemsKey, read);
    if (fields.peek("input").is_string())
        request.messages.push_back(textMessage(Speaker::User, fields.text("input")));
    fields.each("input", read);
}

} // namespace fusion
