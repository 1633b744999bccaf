#include "core/protocol/client_tools.h"
#include "core/protocol/extras.h"
#include "core/protocol/openai_shapes.h"
#include "core/protocol/responses/responses.h"
#include "core/protocol/sse.h"

#include <format>

namespace fusion {
namespace {

/// How an item of text or of reasoning is spelled. Their events differ only in these words.
struct ItemWords {
    std::string_view list;
    std::string_view index;
    std::string_view partEvent;
    std::string_view textEvent;
};
constexpr ItemWords textWords{"content", "content_index", "response.content_part", "response.output_text"};
constexpr ItemWords reasoningWords{"summary", "summary_index", "response.reasoning_summary_part",
                                   "response.reasoning_summary_text"};

/// Codex goes by this code alone, and asks again after any that it does not know.
std::string_view failureCode(const Error& error) {
    if (error.kind == ErrorKind::ContextOverflow || error.kind == ErrorKind::NoCredit ||
        error.kind == ErrorKind::RateLimited)
        return openAiErrorCode(error);
    return error.retryable ? "server_error" : "invalid_prompt";
}

class ResponsesWriter final : public ReplyWriter {
public:
    ResponsesWriter(const Request& request, const ReplyLabel& label)
        : label_(label.id), keep_(label.keep),
          head_{{"id", "resp_" + label.id},
                {"object", "response"},
                {"created_at", unixSeconds(label.created)},
                {"model", request.model},
                {"error", nullptr},
                {"incomplete_details", nullptr},
                {"instructions", nullptr},
                {"metadata", without(extra(request.extras, "metadata"), {})},
                {"parallel_tool_calls", request.toolChoice.parallel.value_or(true)},
                {"tool_choice", responsesToolChoice(request)},
                {"tools", json::array()},
                {"previous_response_id", extra(request.extras, "previous_response_id")},
                {"store", label.keep != nullptr},
                {"usage", nullptr}} {}

    std::string begin() override {
        send("response.created", {{"response", response("in_progress")}});
        return keepAlive();
    }

    std::string write(const Delta& delta) override {
        if (delta.kind != Delta::Kind::ToolCall && !delta.text.empty())
            addText(delta.kind, delta.text);
        else if (delta.kind == Delta::Kind::Reasoning)
            endReasoning(delta.extras);
        else if (delta.extras.protocol == Protocol::Responses)
            endPart(delta);
        return std::exchange(events_, {});
    }

    /// SDKs replace their copy of the response with this one, so it holds all output so far.
    std::string keepAlive() override {
        send("response.in_progress", {{"response", response("in_progress")}});
        return std::exchange(events_, {});
    }

    std::string finish(const Reply& reply) override {
        closeItem({});
        for (const Part& part : reply.parts)
            addUnstreamed(part);
        json::object ended = endedResponse(reply);
        const std::string type = std::format("response.{}", std::string_view(ended["status"].get_string()));
        send(type, {{"response", std::move(ended)}});
        return std::exchange(events_, {});
    }

    std::string fail(const Error& error) override {
        json::object failed = response("failed");
        failed["error"] = {{"code", failureCode(error)}, {"message", error.message}};
        send("response.failed", {{"response", std::move(failed)}});
        return std::exchange(events_, {});
    }

    std::string whole(const Reply& reply) override {
        streaming_ = false;
        for (const Part& part : reply.parts) {
            if (const auto* text = part.as<TextPart>()) {
                addText(Delta::Kind::Text, text->text);
                // Messages parts its text at each citation, and it is still one text.
                if (part.extras.protocol != Protocol::Responses)
                    continue;
            } else if (const auto* reasoning = part.as<ReasoningPart>()) {
                if (isReasoningItem(part.extras))
                    addOpaque(part.extras.fields);
                else if (!reasoning->text.empty())
                    addText(Delta::Kind::Reasoning, reasoning->text);
            }
            closeItem(part.as<TextPart>() ? part.extras : Extras());
            addUnstreamed(part);
        }
        closeItem({});
        return writeJson(endedResponse(reply));
    }

private:
    static bool isReasoningItem(const Extras& extras) {
        return extras.protocol == Protocol::Responses && extras.fields.contains("type");
    }

    void send(std::string_view type, json::object fields) {
        if (!streaming_)
            return;
        fields["sequence_number"] = sequence_++;
        events_ += sseEvent(type, std::move(fields));
    }

    void sendForItem(std::string_view type, std::string_view stage, json::object fields) {
        fields["item_id"] = itemId_;
        fields["output_index"] = output_.size();
        if (open_)
            fields[words().index] = 0;
        if (type == textWords.textEvent)
            fields["logprobs"] = json::array();
        send(std::format("{}.{}", type, stage), std::move(fields));
    }

    json::object response(std::string_view status) const {
        json::object object = head_;
        object["status"] = status;
        json::array& output = (object["output"] = output_).get_array();
        if (open_)
            output.push_back(openItem("in_progress", true));
        return object;
    }

    json::object endedResponse(const Reply& reply) const {
        const bool complete = reply.stopReason != StopReason::Length && reply.stopReason != StopReason::Refusal;
        json::object object = response(complete ? "completed" : "incomplete");
        if (!complete)
            object["incomplete_details"] = json::object{
                {"reason", reply.stopReason == StopReason::Length ? "max_output_tokens" : "content_filter"}};
        object["usage"] = openAiUsage(reply.usage, "input", "output");
        object = restored(std::move(object), reply.extras, Protocol::Responses);
        if (keep_)
            keep_(object);
        return object;
    }

    const ItemWords& words() const { return open_ == Delta::Kind::Text ? textWords : reasoningWords; }

    json::object openPart() const {
        if (open_ == Delta::Kind::Text)
            return {{"type", "output_text"}, {"text", text_}, {"annotations", json::array()}};
        return {{"type", "summary_text"}, {"text", text_}};
    }

    json::object openItem(std::string_view status, bool withPart) const {
        json::object item{{"id", itemId_}, {"type", "reasoning"}};
        if (open_ == Delta::Kind::Text)
            item = {{"id", itemId_}, {"type", "message"}, {"role", "assistant"}, {"status", status}};
        json::array& parts = item[words().list].emplace_array();
        if (withPart)
            parts.push_back(openPart());
        return item;
    }

    void nameItem(std::string_view prefix) { itemId_ = std::format("{}{}_{}", prefix, label_, output_.size()); }

    void startItem(json::object item) {
        send("response.output_item.added", {{"output_index", output_.size()}, {"item", std::move(item)}});
    }

    void endItem(json::object item) {
        send("response.output_item.done", {{"output_index", output_.size()}, {"item", item}});
        output_.push_back(std::move(item));
    }

    void addText(Delta::Kind kind, std::string_view text) {
        if (open_ != kind) {
            closeItem({});
            open_ = kind;
            nameItem(kind == Delta::Kind::Text ? "msg_" : ownReasoningPrefix);
            startItem(openItem("in_progress", false));
            sendForItem(words().partEvent, "added", {{"part", openPart()}});
        }
        text_ += text;
        sendForItem(words().textEvent, "delta", {{"delta", text}});
    }

    void closeItem(const Extras& extras) {
        if (!open_)
            return;
        json::object item = restored(openItem("completed", true), extras, Protocol::Responses);
        json::value part = openPart();
        if (const json::value* annotations = item.if_contains("annotations")) {
            part.get_object()["annotations"] = *annotations;
            item.stable_erase("annotations");
            item[words().list] = json::array(1, part);
        }
        sendForItem(words().textEvent, "done", {{"text", text_}});
        sendForItem(words().partEvent, "done", {{"part", std::move(part)}});
        endItem(std::move(item));
        open_.reset();
        text_.clear();
    }

    void endPart(const Delta& delta) {
        if (delta.kind == Delta::Kind::Opaque) {
            ++opaqueSent_;
            addOpaque(delta.extras.fields);
        } else if (delta.kind == Delta::Kind::EndOfText && open_ == Delta::Kind::Text) {
            closeItem(delta.extras);
        }
    }

    void endReasoning(const Extras& extras) {
        if (open_ == Delta::Kind::Reasoning)
            closeItem(extras);
        else if (isReasoningItem(extras))
            addOpaque(extras.fields);
    }

    void addOpaque(const json::object& item) {
        closeItem({});
        startItem(item);
        endItem(item);
    }

    void addUnstreamed(const Part& part) {
        if (part.as<OpaquePart>() && part.extras.protocol == Protocol::Responses && opaqueSent_-- <= 0)
            addOpaque(part.extras.fields);
        const auto* call = part.as<ToolCall>();
        if (!call)
            return;
        const std::string_view key = call->custom ? "input" : "arguments";
        const std::string_view type =
            call->custom ? "response.custom_tool_call_input" : "response.function_call_arguments";
        nameItem(call->ownItem ? stringAt(clientToolNamed(call->name), "id_prefix") : call->custom ? "ctc_" : "fc_");
        const json::object item =
            restored(merged({{"id", itemId_}}, responsesCallItem(*call)), part.extras, Protocol::Responses);
        if (call->ownItem)
            return addOpaque(item);
        startItem(merged({{"status", "in_progress"}, {key, ""}}, item));
        sendForItem(type, "delta", {{"delta", item.at(key)}});
        sendForItem(type, "done", {{"name", call->name}, {key, item.at(key)}});
        endItem(merged(item, {{"status", "completed"}}));
    }

    std::string label_;
    std::function<void(const json::object&)> keep_;
    json::object head_;
    json::array output_;
    std::optional<Delta::Kind> open_;
    std::string itemId_;
    std::string text_;
    std::string events_;
    int sequence_ = 0;
    int opaqueSent_ = 0;
    bool streaming_ = true;
};

} // namespace

std::unique_ptr<ReplyWriter> responsesReplyWriter(const Request& request, const ReplyLabel& label) {
    return std::make_unique<ResponsesWriter>(request, label);
}

} // namespace fusion
