#include "core/protocol/responses/compaction.h"

#include "core/chat/tokens.h"
#include "core/protocol/extras.h"
#include "core/protocol/openai_shapes.h"
#include "core/protocol/responses/responses.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <algorithm>
#include <format>
#include <ranges>

namespace fusion {
namespace {

constexpr std::string_view ownSummaryPrefix = "fusion-summary:";

json::object wholeMessageItem(const json::value& item, const std::string& id) {
    json::object message = merged(without(item, {}), {{"type", "message"}, {"id", id}, {"status", "completed"}});
    if (json::value& content = message["content"]; content.is_string())
        content = json::array(1, json::object{{"type", "input_text"}, {"text", content}});
    return message;
}

} // namespace

void askForSummary(Request& request) {
    request.messages.push_back(textMessage(Speaker::User, std::string(trimmed(resourceText("prompts/compaction.md")))));
    // The tools stay, so that the provider's prompt cache hits.
    request.toolChoice = {.mode = ToolChoice::Mode::None};
    request.format = {};
    request.stream = false;
}

json::array itemsToKeep(const json::object& request, std::string_view id) {
    json::array items = inputItemsOf(request);
    if (const json::array* previous = fieldIn(request, previousItemsKey).if_array())
        items.insert(items.begin(), previous->begin(), previous->end());
    std::int64_t roomForUser = 20'000;
    json::array kept;
    for (const json::value& item : items | std::views::reverse) {
        const std::string_view role = stringAt(item, "role");
        if (role == "user")
            roomForUser -= estimateTokens(writeJson(item));
        if (stringAt(item, "type") == "additional_tools")
            kept.push_back(item);
        else if (role == "system" || role == "developer" || (role == "user" && roomForUser >= 0))
            kept.push_back(wholeMessageItem(item, std::format("msg_{}_{}", id, kept.size())));
    }
    std::ranges::reverse(kept);
    return kept;
}

Result<json::object> compactedResponse(json::array kept, const Reply& summary, const ReplyLabel& label) {
    const std::string text(trimmed(textOf(summary.parts, "")));
    if (text.empty() || !isWhole(summary)) {
        return std::unexpected(
            Error{.kind = ErrorKind::MalformedReply,
                  .message = Text::tr("The model wrote no whole summary, so the conversation was not compacted.")});
    }
    const std::string sealed = std::string(ownSummaryPrefix) + QByteArray::fromStdString(text).toBase64().toStdString();
    kept.push_back(json::object{{"type", "compaction"}, {"id", "cmp_" + label.id}, {"encrypted_content", sealed}});
    return json::object{{"id", "resp_" + label.id},
                        {"object", "response.compaction"},
                        {"created_at", unixSeconds(label.created)},
                        {"output", std::move(kept)},
                        {"usage", openAiUsage(summary.usage, "input", "output")}};
}

std::optional<std::string> summaryIn(const json::value& encryptedContent) {
    const json::string* sealed = encryptedContent.if_string();
    if (!sealed || !sealed->starts_with(ownSummaryPrefix))
        return std::nullopt;
    const QByteArray encoded = QByteArrayView(std::string_view(*sealed).substr(ownSummaryPrefix.size())).toByteArray();
    // Damaged bytes must not make the next request invalid JSON.
    return QString::fromUtf8(QByteArray::fromBase64(encoded)).toStdString();
}

} // namespace fusion
