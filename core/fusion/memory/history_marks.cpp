#include "core/fusion/memory/history_marks.h"

#include "core/fusion/turn/client_markers.h"
#include "core/text/json_fields.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QCryptographicHash>
#include <QRegularExpression>

#include <format>
#include <utility>

namespace fusion {
namespace {

void chain(std::string& digest, std::string_view text) {
    QCryptographicHash hash(QCryptographicHash::Blake2b_160);
    hash.addData(digest);
    hash.addData(text);
    digest = hash.result().toHex().toStdString();
}

/// Far quicker, for a key that is never stored.
void chain(std::size_t& digest, std::string_view text) {
    digest = qHashMulti(digest, text.size(), std::hash<std::string_view>()(text));
}

void chain(auto& digest, const Extras& extras) {
    if (extras.fields.empty())
        return;
    json::object fields = extras.fields;
    for (const char* key : {"cache_control", "stream_options"})
        fields.stable_erase(key);
    if (!fields.empty())
        chain(digest, writeJson(fields));
}

void chain(auto& digest, const Part& part) {
    if (const auto* text = part.as<TextPart>()) {
        chain(digest, text->text);
    } else if (const auto* image = part.as<ImagePart>()) {
        chain(digest, image->url.empty() ? image->base64 : image->url);
    } else if (const auto* reasoning = part.as<ReasoningPart>()) {
        chain(digest, reasoning->text);
    } else if (const auto* call = part.as<ToolCall>()) {
        chain(digest, writeJson(json::array{call->id, call->toolNamespace, call->name, call->arguments}));
    } else if (const auto* result = part.as<ToolResult>()) {
        chain(digest, std::format("{} {} {}", result->callId, result->failed, result->content.size()));
        for (const Part& inner : result->content)
            chain(digest, inner);
    }
    chain(digest, part.extras);
}

void chainSystemText(auto& digest, const Message& message) {
    for (const Part& part : message.parts) {
        const auto* text = part.as<TextPart>();
        if (const std::string_view lasting = text ? lastingSystemText(text->text) : ""; !lasting.empty())
            chain(digest, lasting);
    }
}

/// Ids that a client or another provider made, such as "call_1", recur between conversations.
const ToolCall* gatewayCallIn(const std::vector<Part>& parts) {
    static const QRegularExpression gatewayId(R"(\Acall_[0-9a-f]{16}_\d+\z)");
    for (const Part& part : parts) {
        if (const auto* call = part.as<ToolCall>())
            return gatewayId.match(toQString(call->id)).hasMatch() ? call : nullptr;
    }
    return nullptr;
}

void chainReply(std::string& digest, const std::vector<Part>& parts) {
    chain(digest, "reply " + std::string(trimmed(textOf(parts, ""))));
    for (const Part& part : parts) {
        if (part.as<ToolCall>())
            chain(digest, Part{part.content});
    }
}

} // namespace

HistoryMarks::HistoryMarks(const Request& request, std::string_view conversationId)
    : identified_(!conversationId.empty()) {
    const std::vector<Message>& messages = request.messages;
    std::size_t unread = 0;
    for (; unread < messages.size() && messages[unread].speaker == Speaker::System; ++unread)
        chainSystemText(asides_, messages[unread]);
    for (const Tool& tool : request.tools)
        chain(asides_, tool.name);
    const std::string setting = asides_;
    chain(words_, identified_ ? conversationId : setting);

    // Input that a call follows is never read, which spares a tool loop nearly all of its history.
    const auto readUpTo = [&](std::size_t end) {
        for (; unread < end; ++unread)
            readInput(messages[unread]);
    };
    for (std::size_t index = unread; index < messages.size(); ++index) {
        if (messages[index].speaker != Speaker::Assistant)
            continue;
        const std::vector<Part>& reply = messages[index].parts;
        if (gatewayCallIn(reply)) {
            words_ = replies_.emplace_back(index, keyOf(reply)).second.whole;
            results_.clear();
            asides_ = setting;
            identified_ = true;
            cleared_ = false;
        } else {
            readUpTo(index);
            replies_.emplace_back(index, keyOf(reply));
            chainReply(words_, reply);
        }
        unread = index + 1;
    }
    readUpTo(messages.size());
}

ReplyKey HistoryMarks::keyOf(const std::vector<Part>& reply) const {
    if (const ToolCall* call = gatewayCallIn(reply))
        return {"call/" + call->id};
    std::string words = words_;
    chainReply(words, reply);
    const std::string byWords = "reply/" + words + "/";
    const std::string byResults = byWords + results_ + "/";
    return {byResults + asides_, cleared_ && identified_ ? byWords : byResults};
}

void HistoryMarks::readInput(const Message& message) {
    if (message.speaker == Speaker::System)
        return chainSystemText(asides_, message);
    for (const Part& part : message.parts) {
        if (const auto* result = part.as<ToolResult>()) {
            readResult(*result);
        } else if (const auto* text = part.as<TextPart>()) {
            const MarkedText marked = readMarks(text->text);
            if (!marked.human.empty())
                chain(words_, marked.human);
            if (marked.origin == TextOrigin::Summary || marked.origin == TextOrigin::ToolOutput)
                chain(results_, withoutInjectedText(text->text));
            if (marked.human != trimmed(text->text))
                chain(asides_, text->text);
        } else {
            chain(results_, part);
        }
    }
}

void HistoryMarks::readResult(const ToolResult& result) {
    const std::string text = textOf(result.content);
    const std::string output = withoutInjectedText(text);
    cleared_ = cleared_ || isClearedResult(output);
    chain(results_, output);
    if (output != trimmed(text))
        chain(asides_, text);
    for (const Part& part : result.content) {
        if (!part.as<TextPart>())
            chain(results_, part);
    }
}

std::string questionKey(const Request& request, std::string_view conversationId, std::int64_t settingsVersion) {
    std::size_t digest = 0;
    chain(digest, writeJson(json::array{conversationId, settingsVersion, request.model, request.reasoningEffort,
                                        toJson(request.maxTokens), toJson(request.temperature), toJson(request.topP),
                                        toJson(request.stop), std::to_underlying(request.toolChoice.mode),
                                        request.toolChoice.name, toJson(request.toolChoice.parallel)}));
    chain(digest, request.extras);
    for (const Tool& tool : request.tools) {
        chain(digest, writeJson(json::array{tool.toolNamespace, tool.name, tool.description, tool.schema}));
        chain(digest, tool.extras);
    }
    for (const Message& message : request.messages) {
        if (message.speaker == Speaker::System) {
            chainSystemText(digest, message);
            continue;
        }
        digest = qHashMulti(digest, std::to_underlying(message.speaker), message.parts.size());
        chain(digest, message.extras);
        for (const Part& part : message.parts)
            chain(digest, part);
    }
    return std::to_string(digest);
}

} // namespace fusion
