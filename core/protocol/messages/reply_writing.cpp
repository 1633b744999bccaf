#include "core/protocol/extras.h"
#include "core/protocol/messages/messages.h"
#include "core/protocol/openai_shapes.h"
#include "core/protocol/sse.h"

#include <format>

namespace fusion {
namespace {

std::string_view messagesErrorType(const Error& error) {
    if (error.kind == ErrorKind::LimitReached)
        return "billing_error";
    switch (error.status) {
    case 401: return "authentication_error";
    case 402: return "billing_error";
    case 403: return "permission_error";
    case 404: return "not_found_error";
    case 413: return "request_too_large";
    case 429: return "rate_limit_error";
    case 504: return "timeout_error";
    case 529: return "overloaded_error";
    default: return error.status < 500 ? "invalid_request_error" : "api_error";
    }
}

json::object messagesUsage(const Usage& usage) {
    return {{"input_tokens", std::max<std::int64_t>(usage.input - usage.cachedInput - usage.cacheWrite, 0)},
            {"cache_creation_input_tokens", usage.cacheWrite},
            {"cache_read_input_tokens", usage.cachedInput},
            {"output_tokens", usage.output}};
}

/// The stop reason, with the other fields of a Messages provider's reply.
json::object messagesEnding(const Reply& reply) {
    constexpr std::array reasons{"end_turn", "stop_sequence", "max_tokens", "tool_use", "refusal"};
    json::object ending = restored({}, reply.extras, Protocol::Messages);
    ending.emplace("stop_reason", reasons[static_cast<std::size_t>(reply.stopReason)]);
    ending["stop_sequence"] = reply.stopSequence.empty() ? json::value() : json::value(reply.stopSequence);
    return ending;
}

bool isOwnOpaque(const Part& part) {
    return part.as<OpaquePart>() && part.extras.protocol == Protocol::Messages;
}

class MessagesWriter final : public ReplyWriter {
public:
    MessagesWriter(const Request& request, const ReplyLabel& label) : id_("msg_" + label.id), model_(request.model) {
        // A client that asked for no thinking expects its text in the first block.
        const std::string_view thinking = stringAt(extra(request.extras, "thinking"), "type");
        showsThinking_ = !thinking.empty() && thinking != "disabled";
    }

    std::string begin() override {
        return sseEvent("message_start",
                        {{"message", message({}, {{"stop_reason", nullptr}, {"stop_sequence", nullptr}}, {})}});
    }

    std::string write(const Delta& delta) override {
        if (delta.kind == Delta::Kind::EndOfText || delta.kind == Delta::Kind::Opaque)
            return delta.extras.protocol == Protocol::Messages ? endPart(delta) : std::string();
        if (delta.kind == Delta::Kind::ToolCall || (delta.kind == Delta::Kind::Reasoning && !showsThinking_))
            return {};
        if (delta.text.empty())
            return delta.kind == Delta::Kind::Reasoning ? endThinking(delta.extras) : std::string();
        const bool text = delta.kind == Delta::Kind::Text;
        std::string events;
        if (open_ != delta.kind) {
            events = closeBlock();
            events += startBlock(messagesBlock(text ? Part{TextPart{}} : Part{ReasoningPart{}}));
            open_ = delta.kind;
        }
        return events + (text ? blockDelta("text_delta", "text", delta.text)
                              : blockDelta("thinking_delta", "thinking", delta.text));
    }

    std::string keepAlive() override { return sseEvent("ping", {}); }

    std::string finish(const Reply& reply) override {
        std::string events = closeBlock();
        for (const Part& part : reply.parts) {
            if (part.as<ToolCall>() || (isOwnOpaque(part) && opaqueSent_-- <= 0))
                events += wholeBlock(messagesBlock(part));
        }
        json::object ending = messagesEnding(reply);
        json::object event{{"usage", messagesUsage(reply.usage)}};
        if (const json::value* edits = ending.if_contains("context_management"))
            event["context_management"] = *edits;
        event["delta"] = std::move(ending);
        return events + sseEvent("message_delta", std::move(event)) + sseEvent("message_stop", {});
    }

    std::string fail(const Error& error) override { return sseEvent("error", messagesErrorBody(error)); }

    std::string whole(const Reply& reply) override {
        json::array content;
        for (const Part& part : reply.parts) {
            const auto* reasoning = part.as<ReasoningPart>();
            const bool shown = reasoning && showsThinking_;
            if ((shown && isSigned(part.extras)) || part.as<TextPart>() || part.as<ToolCall>() || isOwnOpaque(part))
                content.push_back(messagesBlock(part));
            else if (shown && !reasoning->text.empty())
                content.push_back(messagesBlock({*reasoning}));
        }
        return writeJson(message(std::move(content), messagesEnding(reply), reply.usage));
    }

private:
    static bool isSigned(const Extras& extras) {
        return extras.protocol == Protocol::Messages && extras.fields.contains("type");
    }

    json::object message(json::array content, const json::object& ending, const Usage& usage) const {
        return merged({{"id", id_},
                       {"type", "message"},
                       {"role", "assistant"},
                       {"model", model_},
                       {"content", std::move(content)},
                       {"usage", messagesUsage(usage)}},
                      ending);
    }

    std::string endPart(const Delta& delta) {
        std::string events;
        if (delta.kind == Delta::Kind::Opaque) {
            ++opaqueSent_;
            events = closeBlock();
            return events + wholeBlock(delta.extras.fields);
        }
        if (open_ != Delta::Kind::Text)
            return events;
        if (const json::array* citations = extra(delta.extras, "citations").if_array()) {
            for (const json::value& citation : *citations)
                events += blockDelta({{"type", "citations_delta"}, {"citation", citation}});
        }
        return events + stopBlock();
    }

    std::string endThinking(const Extras& extras) {
        std::string events;
        if (!isSigned(extras))
            return events;
        if (extraText(extras, "type") == "redacted_thinking") {
            events = closeBlock();
            return events + wholeBlock(extras.fields);
        }
        if (open_ != Delta::Kind::Reasoning) {
            events = closeBlock();
            events += startBlock(messagesBlock({ReasoningPart{}}));
        }
        events += blockDelta("signature_delta", "signature", extraText(extras, "signature"));
        return events + stopBlock();
    }

    /// Clients read a call's input and a compaction's summary only from deltas.
    std::string wholeBlock(json::object block) {
        json::object delta;
        if (json::value* input = block.if_contains("input")) {
            delta = {{"type", "input_json_delta"}, {"partial_json", writeJson(std::exchange(*input, json::object()))}};
        } else if (block["type"] == "compaction") {
            delta = {{"type", "compaction_delta"}, {"content", std::exchange(block["content"], nullptr)}};
            if (json::value* encrypted = block.if_contains("encrypted_content"))
                delta["encrypted_content"] = std::exchange(*encrypted, nullptr);
        }
        std::string events = startBlock(std::move(block));
        if (!delta.empty())
            events += blockDelta(std::move(delta));
        return events + stopBlock();
    }

    std::string blockDelta(json::object delta) const {
        return sseEvent("content_block_delta", {{"index", index_}, {"delta", std::move(delta)}});
    }

    std::string startBlock(json::object block) const {
        return sseEvent("content_block_start", {{"index", index_}, {"content_block", std::move(block)}});
    }

    std::string blockDelta(std::string_view type, std::string_view key, std::string_view text) const {
        // Spelled out, since building a document for each token would cost more than reading it does.
        return std::format("event: content_block_delta\n"
                           R"(data: {{"type":"content_block_delta","index":{},"delta":{{"type":"{}","{}":{}}}}})"
                           "\n\n",
                           index_, type, key, writeJson(json::value(text)));
    }

    std::string stopBlock() {
        open_.reset();
        return sseEvent("content_block_stop", {{"index", index_++}});
    }

    std::string closeBlock() { return open_ ? stopBlock() : std::string(); }

    std::string id_;
    std::string model_;
    bool showsThinking_ = false;
    std::optional<Delta::Kind> open_;
    int index_ = 0;
    int opaqueSent_ = 0;
};

} // namespace

std::unique_ptr<ReplyWriter> messagesReplyWriter(const Request& request, const ReplyLabel& label) {
    return std::make_unique<MessagesWriter>(request, label);
}

json::object messagesErrorBody(const Error& error) {
    json::object details{{"type", messagesErrorType(error)}, {"message", error.message}};
    if (error.kind == ErrorKind::ContextOverflow)
        details["code"] = openAiErrorCode(error);
    return {{"type", "error"}, {"error", std::move(details)}};
}

} // namespace fusion
