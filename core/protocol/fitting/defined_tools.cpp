#include "core/protocol/client_tools.h"
#include "core/protocol/extras.h"
#include "core/protocol/fitting/steps.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <algorithm>
#include <set>

namespace fusion {
namespace {

bool isServerSide(const Tool& tool) {
    return tool.kind == Tool::Kind::ServerSide;
}

/// Claude Code searches by a request with this one tool. Codex offers its own with every request.
bool dependsOn(const Request& request, const Tool& tool, bool alone) {
    if (request.toolChoice.mode == ToolChoice::Mode::Named)
        return request.toolChoice.name == tool.name;
    if (request.toolChoice.mode == ToolChoice::Mode::Auto)
        return alone && request.origin == Protocol::Messages;
    return alone && request.toolChoice.mode == ToolChoice::Mode::Required;
}

/// The model is told, so that it can say what it lacks and does not make up a search.
Result<void> dropServerTools(Request& request, const Target& target) {
    const bool alone = std::ranges::all_of(request.tools, isServerSide);
    std::vector<std::string> names;
    for (const Tool& tool : request.tools) {
        if (!isServerSide(tool))
            continue;
        if (dependsOn(request, tool, alone)) {
            return std::unexpected(invalidRequest(
                Text::tr("This request needs the server-side tool %1, which %2 does not offer. Use a tool that runs "
                         "in the client, or a model whose provider has this one.")
                    .arg(tool.name, target.name),
                "tools"));
        }
        names.push_back(tool.name);
    }
    if (std::erase_if(request.tools, isServerSide) > 0)
        addInstruction(request.messages, placeholder("missing_tools", joined(names, ", ")));
    return {};
}

void describeAsFunction(Tool& tool, const json::value& row) {
    const json::value own = std::exchange(tool.extras, {}).fields;
    tool.kind = Tool::Kind::Function;
    tool.description = stringAt(member(own, "description").is_string() ? own : row, "description");
    tool.schema = member(member(own, "parameters").is_object() ? own : row, "parameters");
    const json::object settings = without(own, {"type", "name", "description", "parameters", "execution", "strict",
                                                "cache_control", "defer_loading", "allowed_callers"});
    if (!settings.empty())
        tool.description += placeholder("tool_settings", writeJson(settings));
}

void makeFunctionCalls(std::vector<Message>& messages) {
    std::set<std::string> ids;
    for (Message& message : messages) {
        for (Part& part : message.parts) {
            if (auto* call = part.as<ToolCall>(); call && std::exchange(call->ownItem, false)) {
                ids.insert(call->id);
                // Those of another protocol are the issuer's own, such as Gemini's signature.
                if (part.extras.protocol == Protocol::Responses)
                    part.extras = {};
            } else if (const auto* result = part.as<ToolResult>(); result && ids.contains(result->callId)) {
                part.extras = {};
            }
        }
    }
}

} // namespace

Result<void> fitDefinedTools(FittedRequest& request, const Target& target) {
    const bool foreign = request.origin != target.protocol || request.dialect.needs(Adjustment::NoServerTools);
    if (!foreign && !request.dialect.needs(Adjustment::PlainTools)) {
        std::erase_if(request.tools, [](const Tool& tool) { return tool.foundBySearch; });
        return {};
    }
    for (Tool& tool : request.tools) {
        if (const json::value& row = clientToolRow(tool); member(row, "parameters").is_object()) {
            describeAsFunction(tool, row);
        } else if (foreign && !row.is_null()) {
            return std::unexpected(invalidRequest(
                Text::tr("%2 does not know the tool %1. Describe it as a function, or choose a model that has it.")
                    .arg(extraText(tool.extras, "type"), target.name),
                "tools"));
        }
    }
    makeFunctionCalls(request.messages);
    return foreign ? dropServerTools(request, target) : Result<void>();
}

} // namespace fusion
