#pragma once

#include "core/agents/agent_runtime.h"
#include "core/server/backend.h"
#include "core/server/http_response.h"

#include <ranges>

namespace fusion {

constexpr auto deletionToJson = [](const auto& deleted) { return json::object{{"id", deleted.id}, {"deleted", true}}; };

/// One request to a route of an agent, by a caller who has been let in.
struct AgentCall {
    Backend& backend;
    HttpResponse& reply;
    Caller caller;
    std::vector<std::string> ids; ///< What stands for the braces of the route's path, after the agent's id.
    QByteArray body;

    AgentStore& store() const { return backend.agents.store(); }
    std::string parameter(const char* name) const { return reply.head().parameter(name); }
    /// From `limit` and `offset`. It asks for one item more, which shows whether another page follows.
    Paging paging() const;

    /// Takes the step with the value, or answers with the error, if the client is still there.
    template <typename Value, typename Step>
    void then(QFuture<Result<Value>> future, Step step) const {
        whenReady(std::move(future), &reply, [&response = reply, step = std::move(step)](Result<Value> outcome) {
            if (outcome)
                step(std::move(*outcome));
            else
                response.fail(outcome.error());
        });
    }

    /// The reply is written in the agents' pool.
    template <typename Value, typename Write>
    void answer(int status, QFuture<Result<Value>> future, Write write) const {
        then(std::move(future), [&response = reply, status, write = std::move(write)](Value value) {
            whenReady(
                inAgentPool([write](Value&& taken) { return writeJson(write(std::move(taken))); }, std::move(value)),
                &response, [&response, status](const std::string& text) { response.send(status, text); });
        });
    }

    template <typename Value, typename Write>
    void answerList(QFuture<Result<std::vector<Value>>> future, Write write) const {
        answer(200, std::move(future), [write, limit = paging().limit - 1](const std::vector<Value>& values) {
            json::array data;
            std::ranges::transform(values | std::views::take(limit), std::back_inserter(data), write);
            return json::object{{"data", std::move(data)}, {"has_more", std::ssize(values) > limit}};
        });
    }
};

// The routes of runs, for both the admin and the public.
void startAgentRun(const AgentCall& call);
void serveAgentRuns(const AgentCall& call);
void serveAgentRun(const AgentCall& call);
void cancelAgentRun(const AgentCall& call);
void serveRunInput(const AgentCall& call);
void serveRunOutput(const AgentCall& call);

// For the admin alone.
void serveRunDeletion(const AgentCall& call);
void serveOldRunsDeletion(const AgentCall& call);

} // namespace fusion
