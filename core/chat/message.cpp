#include "core/chat/message.h"

#include <algorithm>

namespace fusion {

Message textMessage(Speaker speaker, std::string text) {
    Message message{.speaker = speaker};
    message.parts.push_back({.content = TextPart{std::move(text)}});
    return message;
}

std::string textOf(const std::vector<Part>& parts, std::string_view separator) {
    std::string text;
    for (const Part& part : parts) {
        if (const auto* written = part.as<TextPart>()) {
            if (!text.empty())
                text += separator;
            text += written->text;
        }
    }
    return text;
}

bool showsPictures(const std::vector<Part>& parts) {
    return std::ranges::any_of(parts, [](const Part& part) {
        if (const auto* opaque = part.as<OpaquePart>())
            return opaque->file && opaque->file->pictures > 0 && opaque->file->text.empty();
        const auto* result = part.as<ToolResult>();
        return result ? showsPictures(result->content) : part.as<ImagePart>() != nullptr;
    });
}

} // namespace fusion
