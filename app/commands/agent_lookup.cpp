#include "app/commands/agent_lookup.h"

#include "core/text/strings.h"

namespace fusion {

std::string agentPath(const json::value& agent) {
    return "/agents/" + std::string(stringAt(agent, "id"));
}

void fetchList(AdminSession& session, const std::string& path, const std::function<void(const json::array&)>& step,
               const std::shared_ptr<json::array>& items) {
    session.request("GET", std::format("{}?limit=200&offset={}", path, items->size()), {},
                    [&session, path, step, items](const json::value& page) {
                        std::ranges::copy(arrayAt(page, "data"), std::back_inserter(*items));
                        if (boolAt(page, "has_more") == true)
                            fetchList(session, path, step, items);
                        else
                            step(*items);
                    });
}

void lookUpAgent(AdminSession& session, const std::string& name, const AdminSession::Step& step) {
    const std::string wanted = QString::fromStdString(name).simplified().toStdString();
    fetchList(session, "/agents", [&session, wanted, step](const json::array& agents) {
        std::vector<std::string> ids;
        json::value found;
        for (const json::value& agent : agents) {
            if (stringAt(agent, "name") == wanted || stringAt(agent, "id") == wanted) {
                found = agent;
                ids.emplace_back(stringAt(agent, "id"));
            }
        }
        if (ids.size() <= 1)
            return step(found);
        session.status = reportFailure(invalidRequest(
            std::format("Several agents are called “{}”: {}. Use an id, or rename one.", wanted, joined(ids, ", "))));
    });
}

void reportMissingAgent(AdminSession& session, const std::string& name) {
    session.status = reportFailure(
        invalidRequest(std::format("There is no agent “{}”. fusion-gateway agent list shows them.", name)));
}

ExitStatus withNamedAgent(const Invocation& invocation, bool needsSameSettings,
                          const std::function<void(AdminSession&, const json::value& agent)>& step) {
    const std::string name = invocation.arguments.first().toStdString();
    return runSession(invocation, needsSameSettings, [&](AdminSession& session) {
        lookUpAgent(session, name, [&](const json::value& agent) {
            if (!agent.is_null())
                return step(session, agent);
            reportMissingAgent(session, name);
        });
    });
}

} // namespace fusion
