#include "core/mcp/mcp_server.h"

#include "core/mcp/mcp_catalogue.h"
#include "core/text/strings.h"

#include <algorithm>
#include <format>

namespace fusion {
namespace {

/// Some hosts restart a call's timeout with each report.
constexpr std::chrono::seconds progressInterval{5};

json::array allRevisions() {
    json::array revisions(handshakeRevisions.begin(), handshakeRevisions.end());
    revisions.emplace(revisions.begin(), statelessRevision);
    return revisions;
}

json::object inStatelessForm(json::object result, std::string_view method) {
    result["resultType"] = "complete";
    result["_meta"].emplace_object()[mcp_meta::serverInfo] = mcpIdentity();
    if (method == "server/discover" || method.ends_with("/list")) {
        result["ttlMs"] = Milliseconds(std::chrono::hours(1)).count();
        result["cacheScope"] = "public";
    }
    return result;
}

} // namespace

McpServer::McpServer(json::value catalogue, Clock& clock, StartCall start, Send send)
    : catalogue_(std::move(catalogue)), clock_(clock), start_(std::move(start)), send_(std::move(send)) {}

void McpServer::read(std::string_view text) {
    if (trimmed(text).empty())
        return;
    const auto message = parseJson(text);
    if (!message)
        return send_(rpcError(nullptr, RpcError::Parse, "The message is not JSON: " + message.error()));
    if (!message->is_array() || message->get_array().empty())
        return take(*message, send_);
    // A batch is answered as one, when the last of its requests has let go of this.
    const std::shared_ptr<json::array> responses(new json::array, [this](const json::array* all) {
        if (const std::unique_ptr<const json::array> owned(all); !owned->empty())
            send_(*owned);
    });
    for (const json::value& each : message->get_array())
        take(each, [responses](const json::value& response) { responses->push_back(response); });
}

void McpServer::take(const json::value& message, const Send& respond) {
    const json::value& id = member(message, "id");
    const std::string_view method = stringAt(message, "method");
    const bool hasId = id.is_string() || id.is_number();
    if (!member(message, "result").is_null() || !member(message, "error").is_null())
        return;
    if (method.empty() || (!hasId && !id.is_null()))
        respond(rpcError(hasId ? id : nullptr, RpcError::InvalidRequest, "A request needs a method and an id."));
    else if (hasId && calls_.contains(writeJson(id)))
        respond(rpcError(id, RpcError::InvalidRequest, "A call with this id is still running."));
    else if (hasId)
        serve(id, method, member(message, "params"), respond);
    else if (method == "notifications/cancelled")
        calls_.erase(writeJson(member(member(message, "params"), "requestId")));
}

void McpServer::serve(const json::value& id, std::string_view method, const json::value& parameters,
                      const Send& respond) {
    const json::value& meta = member(parameters, "_meta");
    const json::value& revision = member(meta, mcp_meta::revision);
    if (!revision.is_null() && !std::ranges::contains(allRevisions(), revision)) {
        return respond(rpcError(id, RpcError::UnsupportedRevision, "Unsupported protocol version",
                                json::object{{"supported", allRevisions()}, {"requested", revision}}));
    }
    const bool stateless = method == "server/discover" || stringAt(meta, mcp_meta::revision) == statelessRevision;
    const auto answer = [=, asked = std::string(method)](json::object result) {
        respond(rpcResult(id, stateless ? inStatelessForm(std::move(result), asked) : std::move(result)));
    };
    const auto refuse = [&](const Error& error) { respond(rpcError(id, RpcError::InvalidParameters, error.message)); };
    if (const json::value& info = stateless ? member(meta, mcp_meta::clientInfo) : member(parameters, "clientInfo");
        info.is_object())
        host_ = stringAt(info, "name");

    if (method == "initialize") {
        const std::string_view wanted = stringAt(parameters, "protocolVersion");
        json::object result = greeting(
            "protocolVersion",
            json::value(std::ranges::contains(handshakeRevisions, wanted) ? wanted : handshakeRevisions.front()));
        result["serverInfo"] = mcpIdentity();
        answer(std::move(result));
    } else if (method == "server/discover") {
        answer(greeting("supportedVersions", allRevisions()));
    } else if (method == "ping") {
        answer({});
    } else if (method == "tools/list") {
        answer(json::object{{"tools", catalogue_.at("tools")}});
    } else if (method == "prompts/list") {
        answer(listedPrompts(catalogue_));
    } else if (method == "prompts/get") {
        const Result<json::object> prompt = filledPrompt(catalogue_, parameters);
        prompt ? answer(*prompt) : refuse(prompt.error());
    } else if (method == "tools/call") {
        const Result<json::value> tool = catalogueEntry(catalogue_, "tools", stringAt(parameters, "name"));
        tool ? begin(id, *tool, parameters, {answer, member(meta, "progressToken")}) : refuse(tool.error());
    } else {
        respond(rpcError(id, RpcError::MethodNotFound, std::format("There is no method {}.", firstBytes(method, 80))));
    }
}

json::object McpServer::greeting(std::string_view versionKey, json::value version) const {
    return {{versionKey, std::move(version)},
            {"capabilities", json::object{{"tools", json::object()}, {"prompts", json::object()}}},
            {"instructions", catalogue_.at("instructions")}};
}

void McpServer::begin(const json::value& id, const json::value& tool, const json::value& parameters, Call call) {
    const json::value& arguments = member(parameters, "arguments");
    // As a result, because a protocol's error may never reach the model that could mend it.
    if (const std::optional<std::string> fault = findArgumentFault(tool, arguments))
        return call.answer(mcpTextResult(*fault, true));
    const auto entry = calls_.emplace(writeJson(id), std::move(call)).first;
    const auto progress = [this, entry](const std::string& stage) {
        entry->second.stage = stage;
        reportProgress(entry->second);
    };
    const auto done = [this, entry](const Result<std::string>& outcome) {
        entry->second.answer(mcpTextResult(outcome ? *outcome : outcome.error().message, !outcome));
        entry->second.work.release()->deleteLater();
        calls_.erase(entry);
    };
    entry->second.work = start_({std::string(stringAt(tool, "name")), arguments, host_, progress, done});
}

void McpServer::reportProgress(Call& call) {
    if (call.progressToken.is_null())
        return;
    send_(rpcMessage("notifications/progress",
                     {{"progressToken", call.progressToken}, {"progress", ++call.reports}, {"message", call.stage}}));
    call.heartbeat = clock_.after(progressInterval, [this, &call] { reportProgress(call); });
}

} // namespace fusion
