#include "core/gateway/calls/agent_calls.h"

#include "core/agents/agent_runtime.h"
#include "core/agents/store/agents.h"
#include "core/agents/store/documents.h"
#include "core/agents/store/keys.h"
#include "core/gateway/gateway.h"
#include "core/gateway/link/call_table.h"
#include "core/text/text.h"

namespace fusion {
namespace {

/// The handler that gives a call's arguments to a job of the store.
auto changing(auto job) {
    return [job](Gateway& gateway, const auto&... values) { return gateway.agents().store().change(job, values...); };
}

/// The same for a job that only reads. The last values follow the call's own.
auto querying(auto job, auto... last) {
    return [=](Gateway& gateway, const auto&... values) {
        return gateway.agents().store().query(job, values..., last...);
    };
}

Result<AgentListing> readAgentListing(const Transaction& store, const std::string& id) {
    return listAgents(store, {}, {}).transform([&](std::vector<Agent> agents) {
        return AgentListing{std::move(agents), listVersions(store, id, {}).value_or(std::vector<AgentVersion>())};
    });
}

Result<AgentRunListing> readRunListing(const Transaction& store, const std::string& id, int count,
                                       const std::string& chosenId) {
    const Caller caller{.agentId = id};
    return listRuns(store, caller, {count, 0})
        .and_then([&](const std::vector<AgentRun>& runs) -> Result<AgentRunListing> {
            if (runs.empty())
                return AgentRunListing();
            return findRun(store, caller, chosenId)
                .or_else([&](const Error&) { return findRun(store, caller, runs.front().id); })
                .transform([&](AgentRun shown) { return AgentRunListing{runs, std::move(shown)}; });
        });
}

QFuture<Result<AgentRun>> startSnapshot(AgentRuntime& runtime, const AgentRunRequest& request) {
    const auto start = [&runtime, request](const Result<AgentVersion>& snapshot) {
        if (!snapshot)
            return QtFuture::makeReadyValueFuture(Result<AgentRun>(std::unexpect, snapshot.error()));
        AgentRunRequest ofSnapshot = request;
        ofSnapshot.versionId = snapshot->id;
        return runtime.start(std::move(ofSnapshot));
    };
    return runtime.store().query(snapshotDraft, request.caller.agentId).then(&runtime, start).unwrap();
}

QFuture<Result<std::string>> startWindowRun(Gateway& gateway, std::string id, std::vector<GivenInput> inputs,
                                            bool draft) {
    const AgentRunRequest request{.caller = {.kind = CallerKind::Window, .agentId = std::move(id)},
                                  .inputs = std::move(inputs)};
    return (draft ? startSnapshot(gateway.agents(), request) : gateway.agents().start(request))
        .then(
            [](const Result<AgentRun>& run) { return run.transform([](const AgentRun& begun) { return begun.id; }); });
}

} // namespace

void handleAgentCalls(CallTable& table) {
    table.on(calls::createAgent, changing(createAgent));
    table.on(calls::listAgents, querying(readAgentListing));
    table.on(calls::editAgent, changing(editAgent));
    table.on(calls::deleteAgent, changing(deleteAgent));
    table.on(calls::publishAgent, changing(publishAgent));
    table.on(calls::rollBackAgent, changing(rollBackAgent));

    table.on(calls::createKey, changing(createKey));
    table.on(calls::listKeys, querying(listKeys, Paging()));
    table.on(calls::revokeKey, changing(revokeKey));

    table.on(calls::addDocument,
             [](Gateway& gateway, const auto&... values) { return gateway.agents().addDocument(values...); });
    table.on(calls::listDocuments, querying(listDocuments, Paging()));
    table.on(calls::deleteDocument, changing(deleteDocument));

    table.on(calls::startAgentRun, startWindowRun);
    table.on(calls::cancelAgentRun, [](Gateway& gateway, const std::string& id, const std::string& runId) {
        return gateway.agents().cancel({.agentId = id}, runId, Text::tr("The run was cancelled."));
    });
    table.on(calls::listAgentRuns, querying(readRunListing));
    table.on(calls::downloadOutput,
             [](Gateway& gateway, const std::string& id, const std::string& runId, const std::string& key) {
                 return gateway.agents().download({.agentId = id}, runId, key, false);
             });
    table.on(calls::deleteAgentRun, changing(deleteRun));
    table.on(calls::deleteAgentRuns, [](Gateway& gateway, const std::string& id, WallTime before) {
        return gateway.agents().deleteRuns(id, before);
    });
}

} // namespace fusion
