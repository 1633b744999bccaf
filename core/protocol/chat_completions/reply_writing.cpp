#include "core/protocol/chat_completions/chat_completions.h"
#include "core/protocol/extras.h"
#include "core/protocol/openai_shapes.h"
#include "core/protocol/sse.h"

namespace fusion {
namespace {

std::string_view finishReason(StopReason reason) {
    switch (reason) {
    case StopReason::Length: return "length";
    case StopReason::ToolCalls: return "tool_calls";
    case StopReason::Refusal: return "content_filter";
    default: return "stop";
    }
}

/// What a Chat provider's message held besides its text and calls.
json::object messageExtras(const Reply& reply) {
    json::object fields;
    if (reply.extras.protocol == Protocol::Chat)
        fields = without(extra(reply.extras, "choices"), {});
    for (const Part& part : reply.parts) {
        if (const json::value& details = extra(part.extras, "reasoning_details"); !details.is_null())
            fields["reasoning_details"] = details;
    }
    return fields;
}

class ChatWriter final : public ReplyWriter {
public:
    ChatWriter(const Request& request, const ReplyLabel& label)
        : id_("chatcmpl-" + label.id), model_(request.model), created_(unixSeconds(label.created)),
          streamsUsage_(boolAt(extra(request.extras, "stream_options"), "include_usage").value_or(false)) {}

    std::string begin() override { return sseData(chunk({{"role", "assistant"}, {"content", ""}})); }

    std::string write(const Delta& delta) override {
        if (delta.kind == Delta::Kind::ToolCall || delta.text.empty())
            return {};
        if (delta.kind != Delta::Kind::Text)
            return sseData(chunk({{"reasoning_content", delta.text}}));
        // Every token has the same chunk around it, so that is written once.
        if (textChunk_.empty())
            textChunk_ = sseData(chunk({{"content", ""}}));
        return std::string(textChunk_).replace(textChunk_.rfind(R"("")"), 2, writeJson(json::value(delta.text)));
    }

    std::string keepAlive() override { return sseData(chunk({})); }

    std::string finish(const Reply& reply) override {
        std::string events;
        int index = 0;
        for (const Part& part : reply.parts) {
            if (const auto* call = part.as<ToolCall>()) {
                json::object delta;
                delta["tool_calls"].emplace_array().push_back(
                    merged({{"index", index++}}, chatToolCall(*call, part.extras)));
                events += sseData(chunk(std::move(delta)));
            }
        }
        json::object last = chunk(messageExtras(reply), json::value(finishReason(reply.stopReason)));
        events += sseData(restored(std::move(last), reply.extras, Protocol::Chat));
        if (streamsUsage_) {
            json::object counts = envelope("chat.completion.chunk", {});
            counts["usage"] = openAiUsage(reply.usage, "prompt", "completion");
            events += sseData(std::move(counts));
        }
        return events + "data: [DONE]\n\n";
    }

    std::string fail(const Error& error) override { return sseData(openAiErrorBody(error)); }

    std::string whole(const Reply& reply) override {
        json::array choices;
        choices.push_back(json::object{{"index", 0},
                                       {"message", message(reply)},
                                       {"logprobs", nullptr},
                                       {"finish_reason", finishReason(reply.stopReason)}});
        json::object body = envelope("chat.completion", std::move(choices));
        body["usage"] = openAiUsage(reply.usage, "prompt", "completion");
        return writeJson(restored(std::move(body), reply.extras, Protocol::Chat));
    }

private:
    static json::object message(const Reply& reply) {
        std::string reasoning;
        json::array calls;
        for (const Part& part : reply.parts) {
            if (const auto* thought = part.as<ReasoningPart>())
                reasoning += thought->text;
            else if (const auto* call = part.as<ToolCall>())
                calls.push_back(chatToolCall(*call, part.extras));
        }
        json::object object{{"role", "assistant"}, {"content", nullptr}, {"refusal", nullptr}};
        if (const std::string text = textOf(reply.parts, ""); !text.empty() || calls.empty())
            object["content"] = text;
        if (!reasoning.empty())
            object["reasoning_content"] = reasoning;
        if (!calls.empty())
            object["tool_calls"] = std::move(calls);
        return merged(std::move(object), messageExtras(reply));
    }

    json::object envelope(std::string_view kind, json::array choices) const {
        return {
            {"id", id_}, {"object", kind}, {"created", created_}, {"model", model_}, {"choices", std::move(choices)}};
    }

    json::object chunk(json::object delta, json::value finish = nullptr) const {
        json::array choices;
        choices.push_back(
            json::object{{"index", 0}, {"delta", std::move(delta)}, {"finish_reason", std::move(finish)}});
        return envelope("chat.completion.chunk", std::move(choices));
    }

    std::string id_;
    std::string model_;
    std::int64_t created_;
    bool streamsUsage_;
    std::string textChunk_;
};

} // namespace

std::unique_ptr<ReplyWriter> chatReplyWriter(const Request& request, const ReplyLabel& label) {
    return std::make_unique<ChatWriter>(request, label);
}

} // namespace fusion
