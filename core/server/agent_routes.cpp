#include "core/server/agent_routes.h"

#include "core/agents/store/agent_json.h"
#include "core/agents/store/agents.h"
#include "core/agents/store/documents.h"
#include "core/agents/store/keys.h"
#include "core/server/agent_bodies.h"
#include "core/server/agent_call.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <ranges>

namespace fusion {
namespace {

/// Takes the step with the body's JSON, or answers with what is wrong with it.
void withBody(const AgentCall& call, const std::function<Result<void>(const json::value&)>& step) {
    if (const Result<void> outcome = readJsonBody(call.body).and_then(step); !outcome)
        call.reply.fail(outcome.error());
}

void serveCreation(const AgentCall& call) {
    withBody(call, [&](const json::value& body) {
        return readAgentEdit(body).transform(
            [&](const AgentEdit& edit) { call.answer(201, call.store().change(createAgent, edit), agentToJson); });
    });
}

void serveAgents(const AgentCall& call) {
    call.answerList(call.store().query(listAgents, call.parameter("name"), call.paging()), agentToJson);
}

void serveAgent(const AgentCall& call) {
    call.answer(200, call.store().query(findAgent, call.caller.agentId), agentToJson);
}

void serveEdit(const AgentCall& call) {
    withBody(call, [&](const json::value& body) {
        return readAgentEdit(body).transform([&](const AgentEdit& edit) {
            call.answer(200, call.store().change(editAgent, call.caller.agentId, edit), agentToJson);
        });
    });
}

void serveDeletion(const AgentCall& call) {
    call.answer(200, call.store().change(deleteAgent, call.caller.agentId), deletionToJson);
}

void serveVersions(const AgentCall& call) {
    call.answerList(call.store().query(listVersions, call.caller.agentId, call.paging()), versionToJson);
}

void serveVersion(const AgentCall& call) {
    call.answer(200, call.store().query(findVersion, call.caller.agentId, call.ids[0]), versionToJson);
}

void servePublication(const AgentCall& call) {
    call.answer(201, call.store().change(publishAgent, call.caller.agentId), versionToJson);
}

void serveSnapshot(const AgentCall& call) {
    call.answer(201, call.store().query(snapshotDraft, call.caller.agentId), versionToJson);
}

void serveRollback(const AgentCall& call) {
    withBody(call, [&](const json::value& body) -> Result<void> {
        const std::string version(stringAt(body, "agent_version_id"));
        if (version.empty())
            return unprocessable("agent_version_id", Text::tr("is required."));
        call.answer(200, call.store().change(rollBackAgent, call.caller.agentId, version), agentToJson);
        return {};
    });
}

void serveNewKey(const AgentCall& call) {
    withBody(call, [&](const json::value& body) {
        call.answer(201, call.store().change(createKey, call.caller.agentId, std::string(stringAt(body, "name"))),
                    keyToJson);
        return Result<void>();
    });
}

void serveKeys(const AgentCall& call) {
    call.answerList(call.store().query(listKeys, call.caller.agentId, call.paging()), keyToJson);
}

void serveRevocation(const AgentCall& call) {
    call.answer(200, call.store().change(revokeKey, call.caller.agentId, call.ids[0]), keyToJson);
}

void serveNewDocument(const AgentCall& call) {
    call.then(inAgentPool(readUpload, std::string(call.reply.head().header("content-type")), call.body),
              [call](const FormField& file) {
                  call.answer(201, call.backend.agents.addDocument(call.caller.agentId, file.filename, file.bytes),
                              documentToJson);
              });
}

void serveDocuments(const AgentCall& call) {
    call.answerList(call.store().query(listDocuments, call.caller.agentId, call.paging()), documentToJson);
}

void serveDocumentDeletion(const AgentCall& call) {
    call.answer(200, call.store().change(deleteDocument, call.caller.agentId, call.ids[0]), deletionToJson);
}

void servePublicContract(const AgentCall& call) {
    const auto describe = [caller = call.caller](const Transaction& store) {
        return findAgent(store, caller.agentId).and_then([&](const Agent& agent) {
            return findVersion(store, agent.id, caller.versionId).transform([&](const AgentVersion& version) {
                return publicContractToJson(agent, version);
            });
        });
    };
    call.answer(200, call.store().query(describe), std::identity());
}

struct AgentRoute {
    std::string_view method;
    std::string_view path;
    void (*serve)(const AgentCall&);
};

constexpr auto agentRoutes = std::to_array<AgentRoute>({
    {"POST", "/agents", serveCreation},
    {"GET", "/agents", serveAgents},
    {"GET", "/agents/{agent_id}", serveAgent},
    {"PATCH", "/agents/{agent_id}", serveEdit},
    {"DELETE", "/agents/{agent_id}", serveDeletion},
    {"GET", "/agents/{agent_id}/versions", serveVersions},
    {"GET", "/agents/{agent_id}/versions/{agent_version_id}", serveVersion},
    {"POST", "/agents/{agent_id}/publish", servePublication},
    {"POST", "/agents/{agent_id}/snapshots", serveSnapshot},
    {"POST", "/agents/{agent_id}/rollback", serveRollback},
    {"POST", "/agents/{agent_id}/fusion-runs", startAgentRun},
    {"GET", "/agents/{agent_id}/fusion-runs", serveAgentRuns},
    {"GET", "/agents/{agent_id}/fusion-runs/{run_id}", serveAgentRun},
    {"POST", "/agents/{agent_id}/fusion-runs/{run_id}/cancel", cancelAgentRun},
    {"GET", "/agents/{agent_id}/fusion-runs/{run_id}/inputs/{key}", serveRunInput},
    {"GET", "/agents/{agent_id}/fusion-runs/{run_id}/outputs/{key}", serveRunOutput},
    {"DELETE", "/agents/{agent_id}/fusion-runs/{run_id}", serveRunDeletion},
    {"DELETE", "/agents/{agent_id}/fusion-runs", serveOldRunsDeletion},
    {"POST", "/agents/{agent_id}/api-keys", serveNewKey},
    {"GET", "/agents/{agent_id}/api-keys", serveKeys},
    {"DELETE", "/agents/{agent_id}/api-keys/{key_id}", serveRevocation},
    {"POST", "/agents/{agent_id}/documents", serveNewDocument},
    {"GET", "/agents/{agent_id}/documents", serveDocuments},
    {"DELETE", "/agents/{agent_id}/documents/{document_id}", serveDocumentDeletion},
    {"GET", "/public/agents/{agent_id}/fusion-runtime", servePublicContract},
    {"POST", "/public/agents/{agent_id}/fusion-runs", startAgentRun},
    {"GET", "/public/agents/{agent_id}/fusion-runs", serveAgentRuns},
    {"GET", "/public/agents/{agent_id}/fusion-runs/{run_id}", serveAgentRun},
    {"POST", "/public/agents/{agent_id}/fusion-runs/{run_id}/cancel", cancelAgentRun},
    {"GET", "/public/agents/{agent_id}/fusion-runs/{run_id}/outputs/{key}", serveRunOutput},
});

/// What stands for the pattern's braces, if the path fits it.
std::optional<std::vector<std::string>> idsIn(std::string_view path, std::string_view pattern) {
    if (std::ranges::count(path, '/') != std::ranges::count(pattern, '/'))
        return std::nullopt;
    std::vector<std::string> ids;
    for (const auto& [given, wanted] :
         std::views::zip(path | std::views::split('/'), pattern | std::views::split('/'))) {
        if (std::string_view(wanted).starts_with('{'))
            ids.emplace_back(std::string_view(given));
        else if (std::string_view(given) != std::string_view(wanted))
            return std::nullopt;
    }
    return ids;
}

/// The caller with the agent's id in place of its name, if they are let in.
Result<Caller> admitCaller(const Transaction& store, const std::string& nameOrId, bool isPublic,
                           const std::string& key) {
    return findAgentId(store, nameOrId, isPublic).and_then([&](const std::string& id) {
        return isPublic ? admitPublicCaller(store, id, key) : Caller{.agentId = id};
    });
}

void admitAndServe(const AgentRoute& route, const AgentCall& call) {
    if (!route.path.contains("{agent_id}"))
        return route.serve(call);
    const RequestHead& head = call.reply.head();
    call.then(call.store().query(admitCaller, call.caller.agentId, head.isPublic(),
                                 std::string(head.header("x-agent-api-key"))),
              [&route, call](Caller caller) {
                  route.serve({call.backend, call.reply, std::move(caller), call.ids, call.body});
              });
}

} // namespace

Paging AgentCall::paging() const {
    constexpr int usualPage = 50;
    constexpr int longestPage = 200;
    const int limit = toQString(parameter("limit")).toInt();
    return {(limit > 0 ? std::min(limit, longestPage) : usualPage) + 1,
            std::max(toQString(parameter("offset")).toInt(), 0)};
}

void serveAgentRoute(Backend& backend, HttpResponse& reply, std::string_view body) {
    const RequestHead& head = reply.head();
    std::vector<std::string> methods;
    for (const AgentRoute& route : agentRoutes) {
        const std::optional<std::vector<std::string>> ids = idsIn(head.path, route.path);
        if (ids && route.method == (head.method == "HEAD" ? "GET" : head.method)) {
            const auto rest = ids->begin() + (ids->empty() ? 0 : 1);
            return admitAndServe(route, {backend,
                                         reply,
                                         {.agentId = ids->empty() ? "" : ids->front()},
                                         {rest, ids->end()},
                                         QByteArray(body.data(), std::ssize(body))});
        }
        if (ids)
            methods.emplace_back(route.method);
    }
    if (methods.empty()) {
        return reply.fail({ErrorKind::NotFound, 404,
                           Text::tr("There is no route %1. GET /openapi.json describes the agents' routes.")
                               .arg(firstBytes(head.path, 200))});
    }
    reply.setHeader("allow", joined(methods, ", "));
    reply.fail(
        {ErrorKind::InvalidRequest, 405, Text::tr("%1 takes %2 requests.").arg(head.path, joined(methods, ", "))});
}

std::vector<std::string> agentRouteNames() {
    std::vector<std::string> names;
    names.reserve(agentRoutes.size());
    for (const AgentRoute& route : agentRoutes)
        names.push_back(std::format("{} {}", route.method, route.path));
    return names;
}

} // namespace fusion
