#include "core/protocol/extras.h"
#include "core/protocol/fitting/steps.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <ranges>

namespace fusion {
namespace {

bool isForeign(const Part& part, const Target& target) {
    return part.as<OpaquePart>() && part.extras.protocol != target.protocol;
}

/// The text that content of another protocol amounts to, if any.
std::optional<std::string> textOfOpaque(const Extras& extras) {
    const json::value& source = extra(extras, "source");
    if (stringAt(source, "type") == "text")
        return std::string(stringAt(source, "data"));
    if (extraText(extras, "type") == "tool_reference")
        return placeholder("tool_reference", extraText(extras, "tool_name"));
    return std::nullopt;
}

void fitParts(std::vector<Part>& parts, const FittedRequest& request, const Target& target) {
    for (Part& part : parts) {
        if (isForeign(part, target)) {
            part =
                textPart(textOfOpaque(part.extras).value_or(placeholder("attachment", extraText(part.extras, "type"))));
        } else if (part.as<ImagePart>() && request.dialect.needs(Adjustment::NoImages)) {
            part = textPart(placeholder("image"));
        } else if (auto* result = part.as<ToolResult>()) {
            fitParts(result->content, request, target);
            if (result->failed && target.protocol != Protocol::Messages)
                result->content.insert(result->content.begin(), textPart(placeholder("failed_result")));
        }
    }
    std::erase_if(parts, [&](const Part& part) {
        const auto* text = part.as<TextPart>();
        return text && (target.protocol == Protocol::Messages ? trimmed(text->text).empty() : text->text.empty());
    });
}

/// Claude Code changes this line with every request, and only Anthropic knows to leave it out of the cache key.
void dropBillingLine(Message& system) {
    for (Part& part : system.parts) {
        if (auto* text = part.as<TextPart>(); text && text->text.starts_with("x-anthropic-billing-header:"))
            text->text =
                trimmed(std::string_view(text->text).substr(std::min(text->text.find('\n'), text->text.size())));
    }
}

/// An attachment to the question itself must not go missing unnoticed. An older one must not end the conversation.
Result<void> checkNewestAttachments(const Request& request, const Target& target) {
    for (const Message& message : request.messages | std::views::reverse) {
        if (message.speaker == Speaker::Assistant)
            break;
        for (const Part& part : message.parts) {
            if (isForeign(part, target) && !textOfOpaque(part.extras)) {
                return std::unexpected(invalidRequest(
                    Text::tr("Content of the type %1 cannot be sent to %2, which speaks another protocol. Send it as "
                             "text or as an image.")
                        .arg(extraText(part.extras, "type"), target.name),
                    request.origin == Protocol::Responses ? "input" : "messages"));
            }
        }
    }
    return {};
}

} // namespace

Result<void> fitContent(FittedRequest& request, const Target& target) {
    if (auto checked = checkNewestAttachments(request, target); !checked)
        return checked;
    for (Message& message : request.messages) {
        if (message.speaker == Speaker::System && (target.protocol != Protocol::Messages || !isClaude(target)))
            dropBillingLine(message);
        if (message.speaker == Speaker::Assistant)
            std::erase_if(message.parts, [&](const Part& part) { return isForeign(part, target); });
        fitParts(message.parts, request, target);
    }
    return {};
}

} // namespace fusion
