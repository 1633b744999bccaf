#include "core/fusion/turn/client_markers.h"

#include "core/fusion/turn/marker_table.h"
#include "core/runs/tool_effect.h"
#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {
namespace {

/// Cuts each whole <tag>…</tag> out of the text, and gives what they held.
std::string cutTagged(std::string& text, std::string_view tag) {
    const std::string opening = "<" + std::string(tag) + ">";
    const std::string closing = "</" + std::string(tag) + ">";
    std::string inside;
    std::string outside;
    std::size_t copied = 0;
    for (std::size_t start = text.find(opening); start != std::string::npos; start = text.find(opening, copied)) {
        const std::size_t end = text.find(closing, start);
        if (end == std::string::npos)
            break;
        outside.append(text, copied, start - copied);
        inside.append(text, start + opening.size(), end - start - opening.size());
        copied = end + closing.size();
    }
    if (copied > 0)
        text = outside.append(text, copied);
    return inside;
}

std::string firstHeaderOf(const Headers& headers, std::string_view list) {
    for (const json::value& name : arrayAt(markerTable(), list)) {
        if (const std::string_view value = headerValue(headers, name.as_string()); !value.empty())
            return std::string(value);
    }
    return {};
}

/// Takes a slash command's tags out of the text, and gives the command as it was typed.
std::string cutCommand(std::string& text) {
    const json::value& tags = markerTable().at("command_tags");
    cutTagged(text, stringAt(tags, "status"));
    const std::string name = cutTagged(text, stringAt(tags, "name"));
    return std::string(trimmed(name + ' ' + cutTagged(text, stringAt(tags, "arguments"))));
}

/// The person's words in a text that a client has built around them.
std::string_view withoutTemplate(std::string_view text, const QString& start) {
    for (const json::value& rule : arrayAt(markerTable(), "templates")) {
        if (!matchMarker(stringAt(rule, "start"), start).hasMatch())
            continue;
        if (const std::string_view typed = stringAt(rule, "typed"); !typed.empty())
            return typed;
        const std::string_view end = stringAt(rule, "end");
        if (const std::size_t found = text.rfind(end); found != std::string_view::npos)
            return trimmed(text.substr(found + end.size()));
    }
    for (const json::value& reminder : arrayAt(markerTable(), "appended_starts"))
        text = text.substr(0, text.find("\n\n" + std::string(reminder.as_string())));
    return text;
}

} // namespace

std::string withoutInjectedText(std::string_view text) {
    std::string rest(text);
    if (text.contains("</")) {
        for (const json::value& tag : arrayAt(markerTable(), "injected_tags"))
            cutTagged(rest, tag.as_string());
    }
    return std::string(trimmed(rest));
}

MarkedText readMarks(std::string_view text) {
    static const std::array origins{std::pair{anyStartOf("summary_starts"), TextOrigin::Summary},
                                    std::pair{anyStartOf("interruption_starts"), TextOrigin::Interruption},
                                    std::pair{anyStartOf("result_starts"), TextOrigin::ToolOutput},
                                    std::pair{anyStartOf("injected_starts"), TextOrigin::Injected}};
    std::string rest = withoutInjectedText(text);
    const QString start = markedStart(rest);
    for (const auto& [pattern, origin] : origins) {
        if (matchMarker(pattern, start).hasMatch())
            return {.origin = origin};
    }
    static const QRegularExpression commandStart = anyStartOf("command_starts");
    if (matchMarker(commandStart, start).hasMatch()) {
        std::string typed = cutCommand(rest);
        if (!isCommandOutput(text))
            return {TextOrigin::Command, std::move(typed)};
    }
    rest = std::string(withoutTemplate(trimmed(rest), start));
    for (const json::value& tag : arrayAt(markerTable(), "human_tags")) {
        const std::string_view name = tag.as_string();
        if (rest.starts_with("<" + std::string(name) + ">") && trimmed(rest).ends_with("</" + std::string(name) + ">"))
            rest = cutTagged(rest, name);
    }
    if (trimmed(rest).empty() && !trimmed(text).empty())
        return {.origin = TextOrigin::Injected};
    return {.human = std::string(trimmed(rest))};
}

bool isReminder(std::string_view text) {
    static const QRegularExpression pattern = anyStartOf("reminder_starts");
    return matchMarker(pattern, markedStart(text)).hasMatch() && withoutInjectedText(text).empty();
}

bool isCommandOutput(std::string_view text) {
    return text.contains(stringAt(markerTable().at("command_tags"), "output_start"));
}

std::string_view withoutSystemEcho(std::string_view text, std::string_view systemPrompt) {
    constexpr std::string_view blankLine = "\n\n";
    text = trimmed(text);
    systemPrompt = trimmed(systemPrompt);
    const auto differing = std::mismatch(text.rbegin(), text.rend(), systemPrompt.rbegin(), systemPrompt.rend()).first;
    const auto own = static_cast<std::size_t>(text.rend() - differing);
    return trimmed(text.substr(0, text.find(blankLine, own - std::min(own, blankLine.size()))));
}

std::string_view lastingSystemText(std::string_view text) {
    static const QRegularExpression pattern = anyStartOf("volatile_system_starts");
    if (!matchMarker(pattern, markedStart(text)).hasMatch())
        return text;
    text = trimmed(text);
    return trimmed(text.substr(std::min(text.find('\n'), text.size())));
}

bool isClearedResult(std::string_view text) {
    static const QRegularExpression pattern = anyStartOf("cleared_result_starts");
    return matchMarker(pattern, markedStart(text)).hasMatch();
}

bool compactsOnlyByUsage(const Headers& headers) {
    return !firstHeaderOf(headers, "compacts_only_by_usage_headers").empty();
}

bool comesFromCodingAgent(const Request& request) {
    return std::ranges::any_of(request.tools, canEdit, &Tool::name);
}

std::string_view projectTextIn(std::string_view text) {
    std::size_t start = text.size();
    for (const json::value& marker : arrayAt(markerTable(), "project_text_starts"))
        start = std::min(start, text.find(marker.as_string()));
    return text.substr(start);
}

bool isEdit(const ToolCall& call) {
    return isEdit(call.name, call.arguments);
}

bool isFailure(const ToolResult& result) {
    static const QRegularExpression pattern = anyStartOf("failure_starts");
    return result.failed || matchMarker(pattern, markedStart(textOf(result.content))).hasMatch();
}

ClientIds readClientIds(const Headers& headers) {
    ClientIds ids{firstHeaderOf(headers, "conversation_headers")};
    for (const auto& [name, pattern] : markerTable().at("turn_headers").as_object()) {
        if (const std::string_view value = headerValue(headers, name); !value.empty())
            ids.turn = matchMarker(pattern.as_string(), toQString(value)).captured(1).toStdString();
    }
    return ids;
}

} // namespace fusion
