// agent export, publish, list, runs and delete.
#include "app/commands/agent_lookup.h"
#include "app/commands/commands.h"
#include "core/agents/agent_file.h"
#include "core/time/calendar.h"

namespace fusion {
namespace {

void printAgents(const json::array& agents) {
    std::vector<std::vector<std::string>> rows{{"NAME", "VERSION", "ACCESS", "ID"}};
    for (const json::value& agent : agents) {
        const auto version = integerAt(agent, "published_version_number");
        rows.push_back({std::string(stringAt(agent, "name")), version ? std::to_string(*version) : "none",
                        std::string(stringAt(agent, "effective_public_access_mode")),
                        std::string(stringAt(agent, "id"))});
    }
    if (agents.empty())
        printNote("There are no agents yet. fusion-gateway agent import FILE adds one.");
    else
        printTable(rows);
}

void printAgentRuns(const json::value& page) {
    std::vector<std::vector<std::string>> rows{{"STARTED", "STATUS", "VERSION", "ORIGIN", "ID"}};
    for (const json::value& run : arrayAt(page, "data")) {
        const auto version = integerAt(run, "agent_version_number");
        rows.push_back(
            {toDateTime(fromIsoTime(stringAt(run, "created_at"))).toString("yyyy-MM-dd hh:mm:ss").toStdString(),
             std::string(stringAt(run, "status")), version ? std::to_string(*version) : "draft",
             std::string(stringAt(run, "origin")), std::string(stringAt(run, "id"))});
    }
    if (rows.size() == 1)
        printNote("It has no runs.");
    else
        printTable(rows);
    if (boolAt(page, "has_more") == true)
        printNote("There are older ones. --all lists them too.");
}

std::string inUrl(const QString& word) {
    return word.toUtf8().toPercentEncoding().toStdString();
}

void serveRunsCommand(const Invocation& invocation, AdminSession& session, const std::string& path) {
    const auto show = [&invocation](const json::value& page) {
        if (invocation.has("json"))
            printJson(page);
        else
            printAgentRuns(page);
    };
    const auto report = [&invocation](const json::value& reply) {
        const std::int64_t count = integerAt(reply, "deleted_runs").value_or(1);
        if (invocation.has("json"))
            printJson(reply);
        else
            printLine(std::format("Deleted {} run{}.", count, count == 1 ? "" : "s"));
    };
    if (invocation.has("delete-before"))
        session.request("DELETE", path + "?before=" + inUrl(invocation.value("delete-before")), {}, report);
    else if (invocation.has("delete"))
        session.request("DELETE", path + '/' + inUrl(invocation.arguments[1]), {}, report);
    else if (invocation.arguments.size() > 1)
        session.request("GET", path + '/' + inUrl(invocation.arguments[1]), {}, printJson);
    else if (invocation.has("all"))
        fetchList(session, path,
                  [show](const json::array& runs) { show(json::object{{"data", runs}, {"has_more", false}}); });
    else
        session.request("GET", path, {}, show);
}

} // namespace

int runAgentExport(const Invocation& invocation) {
    return withNamedAgent(invocation, false,
                          [](AdminSession&, const json::value& agent) { print(agentFileText(agent)); });
}

int runAgentPublish(const Invocation& invocation) {
    return withNamedAgent(invocation, false, [](AdminSession& session, const json::value& agent) {
        session.request("POST", agentPath(agent) + "/publish", json::object(), [agent](const json::value& version) {
            printLine(std::format("Published version {} of {} ({}).", integerAt(version, "number").value_or(0),
                                  stringAt(agent, "name"), stringAt(version, "id")));
            if (stringAt(version, "public_access_mode") == nameOf(AccessMode::PublicAnonymous))
                printNote("Anyone who reaches the gateway can now run it on your credit.");
        });
    });
}

int runAgentRuns(const Invocation& invocation) {
    const bool namesRun = !invocation.arguments.value(1).isEmpty();
    if (invocation.has("delete-before") ? namesRun || invocation.has("delete") : invocation.has("delete") && !namesRun)
        return reportFailure(invalidRequest("Give either a run's id and --delete, or --delete-before DAY."));
    const std::string name = invocation.arguments.first().toStdString();
    return runSession(invocation, false, [&](AdminSession& session) {
        lookUpAgent(session, name, [&](const json::value& agent) {
            // A deleted agent is in no list, but its id still leads to its runs.
            if (agent.is_null() && !name.starts_with("agent_"))
                return reportMissingAgent(session, name);
            serveRunsCommand(invocation, session,
                             (agent.is_null() ? "/agents/" + inUrl(invocation.arguments.first()) : agentPath(agent)) +
                                 "/fusion-runs");
        });
    });
}

int runAgentDelete(const Invocation& invocation) {
    return withNamedAgent(invocation, false, [](AdminSession& session, const json::value& agent) {
        session.request("DELETE", agentPath(agent), {}, [agent](const json::value&) {
            printLine(std::format("Deleted {} and its documents. Its runs stay: fusion-gateway agent runs {}",
                                  stringAt(agent, "name"), stringAt(agent, "id")));
        });
    });
}

int runAgentList(const Invocation& invocation) {
    return runSession(invocation, false, [&](AdminSession& session) {
        fetchList(session, "/agents", [&](const json::array& agents) {
            if (invocation.has("json"))
                printJson(json::object{{"data", agents}});
            else
                printAgents(agents);
        });
    });
}

} // namespace fusion
