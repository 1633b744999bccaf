#include "core/protocol/fitting/workarounds.h"

#include "core/protocol/extras.h"
#include "core/protocol/fitting/schema_fitting.h"
#include "core/protocol/fitting/steps.h"
#include "core/protocol/reading/phrases.h"
#include "core/text/text.h"

namespace fusion {
namespace {

bool forcesToolCall(const Request& request) {
    return request.toolChoice.mode == ToolChoice::Mode::Required || request.toolChoice.mode == ToolChoice::Mode::Named;
}

bool schemaGoesIntoPrompt(const Request& request, const Dialect& dialect) {
    return request.format.kind == OutputFormat::Kind::JsonSchema &&
           (dialect.needs(Adjustment::NoSchemaFormat) || dialect.needs(Adjustment::WithoutSchemaFormat) ||
            (dialect.needs(Adjustment::StrictSchemas) && !strictSchema(request.format.schema)));
}

void addLastWords(Request& request, std::string words) {
    if (request.messages.empty() || request.messages.back().speaker != Speaker::User)
        request.messages.push_back({Speaker::User});
    request.messages.back().parts.push_back(textPart(std::move(words)));
}

void leaveOutRefusedKeywords(json::value& schema, const Dialect& dialect) {
    if (!dialect.keywords.empty() || dialect.needs(Adjustment::PlainPatterns) || dialect.needs(Adjustment::NoPatterns))
        removeRefusedKeywords(schema, dialect);
}

void mendFunction(Tool& tool, const Dialect& dialect) {
    if (dialect.needs(Adjustment::ObjectSchemas))
        tool.schema = objectSchema(tool.schema);
    if (dialect.needs(Adjustment::StrictSchemas) && extra(tool.extras, "strict") == true) {
        if (std::optional<json::object> strict = strictSchema(tool.schema))
            tool.schema = std::move(*strict);
        else
            tool.extras.fields["strict"] = false;
    }
    leaveOutRefusedKeywords(tool.schema, dialect);
}

void mendFormat(FittedRequest& request) {
    OutputFormat& format = request.format;
    if (schemaGoesIntoPrompt(request, request.dialect)) {
        addLastWords(request, placeholder("json_by_schema", writeJson(format.schema)));
        format = {.kind = OutputFormat::Kind::JsonObject};
    } else if (format.kind == OutputFormat::Kind::JsonSchema) {
        if (request.dialect.needs(Adjustment::StrictSchemas))
            format.schema = strictSchema(format.schema).value_or(json::object());
        leaveOutRefusedKeywords(format.schema, request.dialect);
    } else if (format.kind == OutputFormat::Kind::JsonObject && request.dialect.needs(Adjustment::JsonInPrompt)) {
        addLastWords(request, placeholder("json_only"));
    }
}

} // namespace

void applyWorkarounds(FittedRequest& request, const Target& target) {
    const Dialect& dialect = request.dialect;
    // A client of Messages has its own level among the extras.
    if (target.protocol == Protocol::Messages && !dialect.efforts.empty() &&
        !stringAt(extra(request.extras, "output_config"), "effort").empty())
        request.extras.fields["output_config"].get_object()["effort"] = request.reasoningEffort;
    for (Tool& tool : request.tools) {
        if (tool.kind == Tool::Kind::Function)
            mendFunction(tool, dialect);
    }
    if (dialect.needs(Adjustment::NoPrefill) && !request.messages.empty() &&
        request.messages.back().speaker == Speaker::Assistant)
        addLastWords(request, placeholder("go_on"));
    if (dialect.needs(Adjustment::NoForcedTools) && forcesToolCall(request)) {
        const std::string name = std::exchange(request.toolChoice.name, {});
        addLastWords(request, placeholder(name.empty() ? "call_a_tool" : "call_this_tool", name));
        request.toolChoice.mode = ToolChoice::Mode::Auto;
    }
    mendFormat(request);
}

void applyWorkarounds(json::object& body, const Request& request, const Target& target, const Dialect& dialect) {
    if (dialect.needs(Adjustment::NoThinkingWhenForced) && !dialect.needs(Adjustment::NoForcedTools) &&
        forcesToolCall(request))
        applyMergePatch(body, thinkingOff(target.protocol));
}

std::vector<std::string> warningsOf(const Dialect& dialect, const Request& request, const Target& target) {
    std::vector<std::string> warnings;
    if (dialect.needs(Adjustment::NoForcedTools) && forcesToolCall(request))
        warnings.push_back(Text::tr("%1 cannot be forced to call a tool, so the prompt asked it to.").arg(target.name));
    if (schemaGoesIntoPrompt(request, dialect))
        warnings.push_back(
            Text::tr("%1 cannot be held to this output schema, so the prompt asked it to follow it.").arg(target.name));
    if (dialect.roomTokens)
        warnings.push_back(
            Text::tr("The provider allowed %1 only %2 tokens for this answer.").arg(target.name, *dialect.roomTokens));
    return warnings;
}

} // namespace fusion
