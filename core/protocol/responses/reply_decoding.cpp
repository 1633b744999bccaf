#include "core/protocol/extras.h"
#include "core/protocol/openai_shapes.h"
#include "core/protocol/reading/reply_assembler.h"
#include "core/protocol/responses/responses.h"
#include "core/text/strings.h"

#include <ranges>

namespace fusion {
namespace {

bool isCallItem(const json::value& item) {
    return stringAt(item, "type") == "function_call" || stringAt(item, "type") == "custom_tool_call";
}

/// A stream says everything three times: in deltas, in each finished item and in the final response.
/// Providers leave out any of them, so each counts only for what the earlier ones did not give.
class ResponsesDecoder final : public ReplyDecoder {
public:
    explicit ResponsesDecoder(ReplyAssembler& reply) : reply_(reply) {}

    void readEvent(std::string_view type, const json::value& event) override {
        const std::string_view delta = stringAt(event, "delta");
        if (type == "response.output_text.delta" || type == "response.refusal.delta") {
            reply_.addText(delta);
            textStreamed_ = textStreamed_ || !delta.empty();
        } else if (type == "response.reasoning_summary_text.delta" || type == "response.reasoning_text.delta") {
            reply_.addReasoning(delta);
            reasoningStreamed_ = reasoningStreamed_ || !delta.empty();
        } else if (type == "response.reasoning_summary_part.added" && reasoningStreamed_) {
            reply_.addReasoning("\n\n");
        } else if (type == "response.function_call_arguments.delta" ||
                   type == "response.custom_tool_call_input.delta") {
            const auto call = std::ranges::find(openCalls_, stringAt(event, "item_id"), &OpenCall::itemId);
            if (!openCalls_.empty())
                reply_.addArguments(*(call == openCalls_.end() ? openCalls_.back() : *call).part, delta);
        } else if (type == "response.output_item.added" && isCallItem(member(event, "item"))) {
            const json::value& item = member(event, "item");
            openCalls_.push_back({std::string(stringAt(item, "id")), &openCall(item)});
        } else if (type == "response.output_item.done") {
            readItem(member(event, "item"));
        } else if (type == "response.completed" || type == "response.incomplete" || type == "response.failed") {
            readResponse(member(event, "response"), type.substr(type.find('.') + 1));
        }
    }

    bool readBody(const json::value& body) override {
        if (!member(body, "output").is_array())
            return false;
        readResponse(body, {});
        return true;
    }

private:
    struct OpenCall {
        std::string itemId;
        Part* part = nullptr;
    };

    void readResponse(const json::value& response, std::string_view outcome) {
        reply_.reportedUsage() = readOpenAiUsage(member(response, "usage"), "input", "output");
        const std::string_view status = stringAt(response, "status");
        if (outcome == "failed" || status == "failed" || status == "cancelled") {
            const json::value& error = member(response, "error");
            return reply_.fail(error.is_null() ? json::value(json::object{{"status", status}}) : error);
        }
        for (const json::value& item : arrayAt(response, "output") | std::views::drop(itemsRead_))
            readItem(item);
        if (stringAt(member(response, "incomplete_details"), "reason") == "content_filter")
            reply_.stop(StopReason::Refusal);
        else if (outcome == "incomplete" || status == "incomplete")
            reply_.stop(StopReason::Length);
        // The instructions and tools are the fitted ones, which the client never sent.
        reply_.fields() =
            without(response, {"id", "object", "created_at", "status", "error", "incomplete_details", "model", "output",
                               "output_text", "usage", "instructions", "tools", "tool_choice"});
        reply_.end();
    }

    void readItem(const json::value& item) {
        ++itemsRead_;
        const std::string_view type = stringAt(item, "type");
        if (type == "message") {
            readMessageItem(item);
        } else if (type == "reasoning") {
            readReasoningItem(item);
        } else if (isCallItem(item)) {
            readCall(item);
        } else if (std::optional<Part> call = clientToolCall(item)) {
            ToolCall& made = *call->as<ToolCall>();
            made.upstreamId = made.id;
            Part& part = reply_.openCall(made.id, made.name);
            part = std::move(*call);
        } else if (!type.empty()) {
            reply_.addOpaque(json::object(item.get_object(), json::storage_ptr()));
        }
    }

    void readReasoningItem(const json::value& item) {
        const bool streamed = std::exchange(reasoningStreamed_, false);
        if (!streamed)
            reply_.addReasoning(responsesReasoningText(item));
        // Without the event that ends it, the item comes only after the parts that follow it.
        if (streamed && (textStreamed_ || !openCalls_.empty()))
            reply_.reasoningFields() = without(item, {"status"});
        else
            reply_.closeReasoning(without(item, {"status"}));
    }

    void readMessageItem(const json::value& item) {
        const bool streamed = std::exchange(textStreamed_, false);
        json::object fields = without(item, {"type", "id", "status", "role", "content"});
        // Their offsets count from the start of their own part.
        if (const json::array& content = arrayAt(item, "content");
            !content.empty() && !arrayAt(content.front(), "annotations").empty())
            fields["annotations"] = member(content.front(), "annotations");
        for (const json::value& part : arrayAt(item, "content")) {
            const bool refusal = stringAt(part, "type") == "refusal";
            if (!streamed)
                reply_.addText(stringAt(part, refusal ? "refusal" : "text"));
            if (refusal)
                reply_.stop(StopReason::Refusal);
        }
        reply_.closeText(std::move(fields));
    }

    Part& openCall(const json::value& item) {
        Part& part = reply_.openCall(stringAt(item, "call_id"), stringAt(item, "name"));
        part.as<ToolCall>()->custom = stringAt(item, "type") == "custom_tool_call";
        part.as<ToolCall>()->toolNamespace = stringAt(item, "namespace");
        return part;
    }

    void readCall(const json::value& item) {
        const auto open = std::ranges::find_if(openCalls_, [&](const OpenCall& call) {
            return call.part->as<ToolCall>()->upstreamId == stringAt(item, "call_id") ||
                   (!call.itemId.empty() && call.itemId == stringAt(item, "id"));
        });
        Part& part = open == openCalls_.end() ? openCall(item) : *open->part;
        if (open != openCalls_.end())
            openCalls_.erase(open);
        ToolCall& call = *part.as<ToolCall>();
        for (const auto& [known, key] : {std::pair{&call.upstreamId, "call_id"},
                                         {&call.name, "name"},
                                         {&call.toolNamespace, "namespace"},
                                         {&call.arguments, call.custom ? "input" : "arguments"}}) {
            if (const json::value& given = member(item, key); given.is_object())
                *known = writeJson(given);
            else if (!stringAt(item, key).empty())
                *known = stringAt(item, key);
        }
        part.extras.fields =
            without(item, {"type", "id", "status", "call_id", "name", "namespace", "arguments", "input"});
    }

    ReplyAssembler& reply_;
    std::vector<OpenCall> openCalls_;
    std::ptrdiff_t itemsRead_ = 0;
    bool textStreamed_ = false;
    bool reasoningStreamed_ = false;
};

} // namespace

std::string responsesReasoningText(const json::value& item) {
    std::vector<std::string> texts;
    for (const json::value& part : arrayAt(item, arrayAt(item, "summary").empty() ? "content" : "summary"))
        texts.emplace_back(stringAt(part, "text"));
    return joined(texts, "\n\n");
}

std::unique_ptr<ReplyDecoder> responsesReplyDecoder(ReplyAssembler& reply) {
    return std::make_unique<ResponsesDecoder>(reply);
}

} // namespace fusion
