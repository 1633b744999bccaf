#include "core/fusion/memory/history_marks.h"

#include "core/fusion/turn/turn.h"
#include "core/text/strings.h"

#include <QCryptographicHash>

#include <format>
#include <utility>

namespace fusion {
namespace {

std::string chainedDigest(std::string_view digest, std::string_view text) {
    QCryptographicHash hash(QCryptographicHash::Blake2b_160);
    hash.addData(digest);
    hash.addData(text);
    return hash.result().toHex().toStdString();
}

} // namespace

std::string replyKey(std::string_view digest, const std::vector<Part>& parts) {
    for (const Part& part : parts) {
        if (const auto* call = part.as<ToolCall>())
            return "call/" + call->id;
    }
    return "reply/" + chainedDigest(digest, trimmed(textOf(parts, "")));
}

HistoryMarks markHistory(const Request& request, std::string_view conversationId) {
    HistoryMarks marks{.digest = chainedDigest("", conversationId)};
    for (std::size_t index = 0; index < request.messages.size(); ++index) {
        const Message& message = request.messages[index];
        if (message.speaker == Speaker::Assistant) {
            marks.digest = replyKey(marks.digest, message.parts);
            marks.replies.emplace_back(index, marks.digest);
        } else if (const auto human = message.speaker == Speaker::User ? humanTextOf(message) : std::nullopt) {
            marks.digest = chainedDigest(marks.digest, *human);
        }
    }
    return marks;
}

std::string questionKey(const Request& request, std::string_view conversationId) {
    QCryptographicHash hash(QCryptographicHash::Blake2b_160);
    const auto add = [&hash](Speaker speaker, std::string_view text) {
        hash.addData(std::format("{} {} ", std::to_underlying(speaker), text.size()));
        hash.addData(text);
    };
    add(Speaker::System, conversationId);
    add(Speaker::System, request.model);
    for (const Message& message : request.messages) {
        for (const Part& part : message.parts) {
            if (const auto* text = part.as<TextPart>(); text && !isVolatileSystemText(text->text))
                add(message.speaker, text->text);
            else if (const auto* image = part.as<ImagePart>())
                add(message.speaker, image->url.empty() ? image->base64 : image->url);
            else if (const auto* call = part.as<ToolCall>())
                add(message.speaker, call->id);
        }
    }
    return hash.result().toHex().toStdString();
}

} // namespace fusion
