#include "core/protocol/chat_completions/chat_completions.h"
#include "core/protocol/extras.h"
#include "core/protocol/openai_shapes.h"
#include "core/protocol/reading/failures.h"
#include "core/protocol/reading/reply_assembler.h"
#include "core/text/strings.h"

namespace fusion {
namespace {

/// OpenRouter streams each entry of `reasoning_details` in pieces, and wants it back whole.
void addReasoningDetail(json::array& details, const json::value& piece) {
    const bool continues = !details.empty() && member(piece, "data").is_null() &&
                           member(details.back(), "type") == member(piece, "type") &&
                           member(details.back(), "index") == member(piece, "index");
    if (!continues)
        details.emplace_back(json::object());
    for (const auto& field : without(piece, {})) {
        json::value& known = details.back().get_object()[field.key()];
        if ((field.key() == "text" || field.key() == "summary") && known.is_string() && field.value().is_string())
            known.get_string().append(field.value().get_string());
        else if (known.is_null() || field.value() != "")
            known = field.value();
    }
}

class ChatDecoder final : public ReplyDecoder {
public:
    explicit ChatDecoder(ReplyAssembler& reply) : reply_(reply) {}

    void readEvent(std::string_view /*type*/, const json::value& event) override { read(event); }

    bool readBody(const json::value& body) override {
        inOnePiece_ = true;
        read(body);
        return !arrayAt(body, "choices").empty();
    }

private:
    void read(const json::value& chunk) {
        readUsage(member(chunk, "usage"));
        readUsage(member(member(chunk, "x_groq"), "usage"));
        for (auto& field : without(chunk, {"id", "object", "created", "model", "choices", "usage", "obfuscation"}))
            reply_.fields()[field.key()] = std::move(field.value());
        const json::array& choices = arrayAt(chunk, "choices");
        if (choices.empty())
            return;
        const json::value& choice = choices.front();
        if (reportsFailure(choice))
            return reply_.fail(choice);
        readUsage(member(choice, "usage"));
        // Some streams repeat the whole message beside or after their deltas.
        const json::value& delta = member(choice, "delta");
        sawDelta_ = sawDelta_ || (delta.is_object() && !(inOnePiece_ && member(choice, "message").is_object()));
        readMessage(sawDelta_ ? delta : member(choice, "message"));
        readFinish(lowered(stringAt(choice, "finish_reason")));
    }

    void readUsage(const json::value& usage) {
        if (!usage.is_object())
            return;
        if (const Usage read = readOpenAiUsage(usage, "prompt", "completion"); read.total() > 0)
            reply_.reportedUsage() = read;
    }

    void readMessage(const json::value& message) {
        // Most of a stream is this.
        if (const std::string_view text = stringAt(message, "content");
            !text.empty() && message.get_object().size() == 1)
            return reply_.addText(text);
        const std::string_view reasoning = stringAt(message, "reasoning_content");
        reply_.addReasoning(reasoning.empty() ? stringAt(message, "reasoning") : reasoning);
        for (const json::value& piece : arrayAt(message, "reasoning_details")) {
            json::value& details = reply_.reasoningFields()["reasoning_details"];
            addReasoningDetail(details.is_array() ? details.get_array() : details.emplace_array(), piece);
        }
        reply_.addText(stringAt(message, "content"));
        for (const json::value& part : arrayAt(message, "content")) {
            for (const json::value& thought : arrayAt(part, "thinking"))
                reply_.addReasoning(stringAt(thought, "text"));
            reply_.addText(stringAt(part, "text"));
        }
        if (const std::string_view refusal = stringAt(message, "refusal"); !refusal.empty()) {
            reply_.addText(refusal);
            refused_ = true;
        }
        for (const json::value& fragment : arrayAt(message, "tool_calls"))
            readCallFragment(fragment);
        for (auto& field : without(message, {"role", "content", "refusal", "tool_calls", "reasoning",
                                             "reasoning_content", "reasoning_details"})) {
            json::value& kept = reply_.fields()["choices"];
            (kept.is_object() ? kept.get_object() : kept.emplace_object())[field.key()] = std::move(field.value());
        }
    }

    void readCallFragment(const json::value& fragment) {
        const json::value& function = member(fragment, "function");
        const json::value& given = member(function, "arguments");
        const std::string arguments =
            given.is_structured() ? writeJson(given) : std::string(stringAt(function, "arguments"));
        const std::string id(stringAt(fragment, "id"));
        const std::string_view name = stringAt(function, "name");
        const auto index = integerAt(fragment, "index");

        Part* part = inOnePiece_ ? nullptr : callFor(id, index, !name.empty());
        if (!part || startsAnother(*part->as<ToolCall>(), id, name, arguments)) {
            if (id.empty() && name.empty() && arguments.empty())
                return;
            part = &reply_.openCall(id, name);
        }
        ToolCall& call = *part->as<ToolCall>();
        if (call.upstreamId.empty())
            call.upstreamId = id;
        if (call.name.empty())
            call.name = name;
        reply_.addArguments(*part, arguments);
        part->extras.fields =
            merged(std::move(part->extras.fields), without(fragment, {"index", "id", "type", "function"}));
        newest_ = byId_[call.upstreamId] = part;
        if (index)
            byIndex_[*index] = part;
    }

    /// The call that a fragment seems to belong to. Providers get both the id and the index wrong.
    Part* callFor(const std::string& id, std::optional<std::int64_t> index, bool named) {
        Part* atIndex = index ? byIndex_[*index] : newest_;
        if (atIndex && (id.empty() || atIndex->as<ToolCall>()->upstreamId == id))
            return atIndex;
        if (!atIndex && named)
            return nullptr;
        if (const auto known = byId_.find(id); !id.empty() && known != byId_.end())
            return known->second;
        return atIndex || !id.empty() ? atIndex : newest_;
    }

    static bool startsAnother(const ToolCall& call, std::string_view id, std::string_view name,
                              std::string_view arguments) {
        if (name.empty() || call.name.empty())
            return false;
        if (name != call.name || (!id.empty() && !call.upstreamId.empty() && id != call.upstreamId))
            return true;
        return arguments.starts_with('{') && call.arguments != "{}" && call.arguments.ends_with('}') &&
               parseJson(call.arguments);
    }

    void readFinish(const std::string& reason) {
        if (reason.empty() || reason == "null")
            return;
        if (reason.contains("error") || reason.contains("malformed") || reason == "insufficient_system_resource")
            reply_.fail(json::value("finish_reason " + reason));
        else if (reason == "length" || reason == "max_tokens" || reason == "model_length" ||
                 reason == "model_context_window_exceeded")
            reply_.stop(StopReason::Length);
        else if (refused_ || reason.starts_with("content_filter") || reason == "sensitive" || reason == "safety" ||
                 reason == "refusal")
            reply_.stop(StopReason::Refusal);
        else
            reply_.stop(StopReason::EndTurn);
    }

    ReplyAssembler& reply_;
    std::map<std::int64_t, Part*> byIndex_;
    std::map<std::string, Part*> byId_;
    Part* newest_ = nullptr;
    bool inOnePiece_ = false;
    bool sawDelta_ = false;
    bool refused_ = false;
};

} // namespace

std::unique_ptr<ReplyDecoder> chatReplyDecoder(ReplyAssembler& reply) {
    return std::make_unique<ChatDecoder>(reply);
}

} // namespace fusion
