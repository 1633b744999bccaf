#include "core/agents/execution/toolbox.h"

#include "core/chat/tokens.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "core/upstream/http/transport.h"

#include <ranges>

namespace fusion {
namespace {

constexpr std::int64_t mostResultTokens = 25'000;

ToolResult refusedCall(const ToolCall& call, std::string reason) {
    return {call.id, {Part{TextPart{std::move(reason)}}}, true};
}

} // namespace

Toolbox::Toolbox(McpBinding binding, Governance& governance, Redactor redactor, Transport& transport, QObject& keeper)
    : binding_(std::move(binding)), governance_(governance), redactor_(std::move(redactor)), transport_(transport),
      keeper_(keeper) {}

void Toolbox::open(const std::vector<McpServerSettings>& servers, const std::function<void(Result<void>)>& done) {
    Clock& clock = transport_.clock();
    for (const McpServerSettings& server : servers) {
        McpChannel* channel = server.url.empty() ? openStdioChannel(server, clock, &keeper_)
                                                 : openHttpChannel(server, transport_, &keeper_);
        McpSession* session =
            sessions_.emplace_back(std::make_unique<McpSession>(server.name, channel, clock, binding_.timeout)).get();
        session->open([this, session, servers, done](Result<json::value> listing) {
            if (!listing) {
                close();
                return done(std::unexpected(listing.error()));
            }
            listings_[session] = std::move(*listing);
            if (listings_.size() == servers.size()) {
                offerTools(servers);
                done({});
            }
        });
    }
}

void Toolbox::offerTools(const std::vector<McpServerSettings>& servers) {
    std::set<std::string> unused(binding_.allowedTools.begin(), binding_.allowedTools.end());
    for (const auto& [session, server] : std::views::zip(sessions_, servers)) {
        const json::value& about = member(session->greeting(), "serverInfo");
        ServerUse use{server.name, server.url.empty() ? "stdio" : "http",
                      std::format("{} {}", stringAt(about, "name"), stringAt(about, "version")),
                      std::string(stringAt(session->greeting(), "protocolVersion"))};
        for (const json::value& listed : listings_.at(session.get()).as_array()) {
            const std::string tool(stringAt(listed, "name"));
            bool allowed = false;
            for (const std::string& pattern : binding_.allowedTools) {
                if (matchesPattern(pattern, tool) || matchesPattern(pattern, server.name + '/' + tool)) {
                    allowed = true;
                    unused.erase(pattern);
                }
            }
            const std::string name = origins_.contains(tool) ? server.name + "__" + tool : tool;
            if (!allowed || tool.empty() || !origins_.try_emplace(name, session.get(), tool).second)
                continue;
            const json::value& schema = member(listed, "inputSchema");
            tools_.push_back({.name = name,
                              .description = std::string(stringAt(listed, "description")),
                              .schema = schema.is_object() ? schema : json::value(json::object{{"type", "object"}})});
            use.tools.push_back(tool);
        }
        governance_.servers.push_back(std::move(use));
    }
    for (const std::string& pattern : unused)
        governance_.warn(Text::tr("No MCP server offers the allowed tool “%1”.").arg(pattern));
}

void Toolbox::call(const ToolCall& call, std::function<void(Result<ToolResult>)> done) {
    const SteadyTime start = transport_.clock().steadyNow();
    const auto origin = origins_.find(call.name);
    const bool known = origin != origins_.end();
    // It counts as failed until its result has come, since the run may end first.
    governance_.toolCalls.push_back({.server = known ? origin->second.session->name() : "",
                                     .tool = known ? origin->second.tool : call.name,
                                     .arguments = masked(call.arguments),
                                     .failed = true});
    const auto arguments = parseJson(trimmed(call.arguments).empty() ? "{}" : std::string_view(call.arguments));
    if (!known || !arguments || !arguments->is_object()) {
        const ToolResult refusal = refusedCall(call, known ? Text::tr("The arguments must be a JSON object.")
                                                           : Text::tr("This tool is not allowed."));
        record(textOf(refusal.content), true);
        return done(refusal);
    }
    origin->second.session->callTool(origin->second.tool, arguments->get_object(),
                                     [this, call, start, done = std::move(done)](const Result<json::value>& answer) {
                                         const Result<ToolResult> result = answer.transform(
                                             [&](const json::value& given) { return resultOf(call, given); });
                                         if (!result)
                                             record(result.error().message, true);
                                         governance_.toolCalls.back().duration = transport_.clock().steadyNow() - start;
                                         done(result);
                                     });
}

ToolResult Toolbox::resultOf(const ToolCall& call, const json::value& result) {
    std::vector<Part> images;
    for (const json::value& content : arrayAt(result, "content")) {
        if (stringAt(content, "type") == "image") {
            images.push_back({ImagePart{.mediaType = std::string(stringAt(content, "mimeType")),
                                        .base64 = std::string(stringAt(content, "data"))}});
        }
    }
    // The model needs the user's data as it is, but could pass one of the gateway's keys on to a public caller.
    const std::string text = redactor_.ownKeysOnly().mask(mcpResultText(result));
    if (estimateTokens(text) > mostResultTokens)
        governance_.warn(
            Text::tr("A result of the tool %1 was shortened to %2 tokens.").arg(call.name, mostResultTokens));
    ToolResult converted{
        call.id, {Part{TextPart{shortened(text, mostResultTokens)}}}, boolAt(result, "isError").value_or(false)};
    std::ranges::move(images, std::back_inserter(converted.content));
    record(text, converted.failed);
    return converted;
}

void Toolbox::record(std::string result, bool failed) {
    ToolUse& use = governance_.toolCalls.back();
    use.result = shortened(masked(std::move(result)), mostResultTokens);
    use.failed = failed;
}

std::string Toolbox::masked(std::string text) {
    FoundSecrets found;
    text = redactor_.mask(std::move(text), &found);
    redactor_ = redactor_.knowing(found);
    return text;
}

void Toolbox::close() {
    for (const auto& session : sessions_)
        session->close();
}

} // namespace fusion
