#include "core/fusion/turn/client_markers.h"

#include "core/text/strings.h"
#include "core/text/text.h"

#include <QRegularExpression>

#include <ranges>

namespace fusion {
namespace {

const json::value& markerTable() {
    static const json::value table = parseJson(resourceText("client_markers.json")).value();
    return table;
}

/// Patterns look no further than this into a text, so that a long one costs no more.
QString markedStart(std::string_view text) {
    constexpr std::size_t bytes = 400;
    return toQString(firstBytes(trimmed(text), bytes));
}

QRegularExpression anyStartOf(std::string_view list) {
    QStringList patterns;
    for (const json::value& pattern : arrayAt(markerTable(), list))
        patterns << toQString(pattern.as_string());
    return QRegularExpression("\\A(?:" + patterns.join('|') + ')');
}

QRegularExpressionMatch matchMarker(std::string_view pattern, const QString& text) {
    thread_local std::map<std::string_view, QRegularExpression> compiled;
    if (!compiled.contains(pattern))
        compiled.emplace(pattern, toQString(pattern));
    return compiled.at(pattern).match(text);
}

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

std::string_view headerValue(const Headers& headers, std::string_view name) {
    const auto found = headers.find(name);
    return found == headers.end() ? std::string_view() : found->second;
}

std::string firstHeaderOf(const Headers& headers, std::string_view list) {
    for (const json::value& name : arrayAt(markerTable(), list)) {
        if (const std::string_view value = headerValue(headers, name.as_string()); !value.empty())
            return std::string(value);
    }
    return {};
}

std::string_view lastUserText(const Request& request) {
    for (const Message& message : request.messages | std::views::reverse) {
        if (message.speaker == Speaker::System)
            continue;
        const bool written = message.speaker == Speaker::User && !message.parts.empty();
        const auto* text = written ? message.parts.back().as<TextPart>() : nullptr;
        return text ? text->text : std::string_view();
    }
    return {};
}

bool systemPromptStarts(const Request& request, std::string_view start) {
    if (request.messages.empty() || request.messages.front().speaker != Speaker::System)
        return false;
    return std::ranges::any_of(request.messages.front().parts, [&](const Part& part) {
        return part.as<TextPart>() && trimmed(part.as<TextPart>()->text).starts_with(start);
    });
}

bool meetsCondition(const Request& request, const json::value& rule, std::string_view name, const json::value& wanted) {
    const json::value& properties = member(request.format.schema, "properties");
    if (name == "max_tokens_at_most")
        return request.maxTokens && *request.maxTokens <= wanted.as_int64();
    if (name == "no_tools")
        return request.tools.empty();
    if (name == "protocol")
        return nameOf(request.origin) == wanted.as_string();
    if (name == "header")
        return !headerValue(request.headers, wanted.as_string()).empty();
    if (name == "value")
        return matchMarker(wanted.as_string(), toQString(headerValue(request.headers, stringAt(rule, "header"))))
            .hasMatch();
    if (name == "schema_property")
        return !member(properties, wanted.as_string()).is_null();
    if (name == "schema_size")
        return properties.is_object() && std::ssize(properties.as_object()) == wanted.as_int64();
    if (name == "system_start")
        return systemPromptStarts(request, wanted.as_string());
    if (name == "last_text")
        return matchMarker(wanted.as_string(), markedStart(lastUserText(request))).hasMatch();
    return name == "job" || name == "cheap";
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
        if (pattern.match(start).hasMatch())
            return {.origin = origin};
    }
    for (const json::value& tag : arrayAt(markerTable(), "human_tags")) {
        const std::string_view name = tag.as_string();
        if (start.startsWith('<' + toQString(name) + '>') && trimmed(rest).ends_with("</" + std::string(name) + ">"))
            rest = cutTagged(rest, name);
    }
    if (trimmed(rest).empty() && !trimmed(text).empty())
        return {.origin = TextOrigin::Injected};
    return {.human = std::string(trimmed(rest))};
}

std::string_view lastingSystemText(std::string_view text) {
    static const QRegularExpression pattern = anyStartOf("volatile_system_starts");
    if (!pattern.match(markedStart(text)).hasMatch())
        return text;
    text = trimmed(text);
    return trimmed(text.substr(std::min(text.find('\n'), text.size())));
}

bool isClearedResult(std::string_view text) {
    static const QRegularExpression pattern = anyStartOf("cleared_result_starts");
    return pattern.match(markedStart(text)).hasMatch();
}

std::optional<SideJob> findSideJob(const Request& request) {
    for (const json::value& rule : arrayAt(markerTable(), "side_jobs")) {
        const auto met = [&](const auto& condition) {
            return meetsCondition(request, rule, condition.key(), condition.value());
        };
        if (std::ranges::all_of(rule.as_object(), met))
            return SideJob{std::string(stringAt(rule, "job")), boolAt(rule, "cheap").value_or(false)};
    }
    return std::nullopt;
}

bool compactsOnlyByUsage(const Headers& headers) {
    return !firstHeaderOf(headers, "compacts_only_by_usage_headers").empty();
}

bool comesFromCodingAgent(const Request& request) {
    return std::ranges::any_of(arrayAt(markerTable(), "edits"), [&](const json::value& rule) {
        return std::ranges::any_of(request.tools, [&](const Tool& tool) {
            return std::ranges::contains(arrayAt(rule, "tools"), json::value(tool.name));
        });
    });
}

std::string_view projectTextIn(std::string_view text) {
    std::size_t start = text.size();
    for (const json::value& marker : arrayAt(markerTable(), "project_text_starts"))
        start = std::min(start, text.find(marker.as_string()));
    return text.substr(start);
}

bool isEdit(const ToolCall& call) {
    const auto matches = [&](const json::value& rule) {
        const std::string_view arguments = stringAt(rule, "arguments");
        return std::ranges::contains(arrayAt(rule, "tools"), json::value(call.name)) &&
               (arguments.empty() || matchMarker(arguments, toQString(call.arguments)).hasMatch());
    };
    return std::ranges::any_of(arrayAt(markerTable(), "edits"), matches);
}

bool isFailure(const ToolResult& result) {
    static const QRegularExpression pattern = anyStartOf("failure_starts");
    return result.failed || pattern.match(markedStart(textOf(result.content))).hasMatch();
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
