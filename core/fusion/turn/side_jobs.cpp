#include "core/fusion/turn/side_jobs.h"

#include "core/fusion/turn/marker_table.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <ranges>

namespace fusion {
namespace {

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
    if (name == "last_text_end")
        return matchMarker(wanted.as_string(), toQString(lastBytes(trimmed(lastUserText(request)), markedBytes)))
            .hasMatch();
    if (name == "side_job_model")
        return isSideJobModel(request.model);
    return name == "job" || name == "cheap";
}

} // namespace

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

bool isSideJobModel(std::string_view name) {
    return std::ranges::contains(arrayAt(markerTable(), "side_job_models"), json::value(name));
}

bool namesLesserTier(std::string_view name) {
    return matchMarker(stringAt(markerTable(), "lesser_tier"), markedStart(name)).hasMatch();
}

} // namespace fusion
