#include "core/agents/store/agents.h"

#include "core/agents/store/documents.h"
#include "core/text/json_fields.h"
#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {
namespace {

AccessMode accessAt(const Row& row, int column) {
    return fromName<AccessMode>(row.text(column)).value_or(AccessMode::AdminOnly);
}

template <typename... Values>
std::vector<Agent> agentsWhere(const Transaction& store, const std::string& condition, const Values&... values) {
    std::vector<Agent> agents;
    const auto add = [&](const Row& row) {
        agents.push_back({.id = row.text(0),
                          .name = row.text(1),
                          .draft = parseJson(row.text(2)).value_or(nullptr),
                          .access = accessAt(row, 3),
                          .mcpServers = fromJson<std::vector<std::string>>(parseJson(row.text(4)).value_or(nullptr)),
                          .publishedVersionId = row.text(5),
                          .publishedNumber = static_cast<int>(row.integer(6)),
                          .effectiveAccess = std::min(accessAt(row, 3), accessAt(row, 7)),
                          .createdAt = timeAt(row, 8),
                          .updatedAt = timeAt(row, 9)});
    };
    store.database.forEach("SELECT a.id, name, a.draft, a.public_access_mode, mcp_servers, v.id, v.number, "
                           "v.public_access_mode, a.created_at, updated_at FROM agents a LEFT JOIN agent_versions v "
                           "ON v.id = published_agent_version_id WHERE deleted_at IS NULL AND " +
                               condition,
                           add, values...);
    return agents;
}

template <typename... Values>
std::vector<AgentVersion> versionsWhere(const Transaction& store, const std::string& condition,
                                        const Values&... values) {
    std::vector<AgentVersion> versions;
    const auto add = [&](const Row& row) {
        versions.push_back({row.text(0), row.text(1), static_cast<int>(row.integer(2)),
                            parseJson(row.text(3)).value_or(nullptr), accessAt(row, 4), timeAt(row, 5)});
    };
    store.database.forEach(
        "SELECT id, agent_id, number, draft, public_access_mode, created_at FROM agent_versions WHERE " + condition,
        add, values...);
    return versions;
}

Result<void> checkDraft(const Transaction& store, const Agent& agent) {
    const Result<Contract> contract = readContract(agent.draft);
    if (!contract)
        return std::unexpected(contract.error());
    Faults faults;
    const auto checkOwner = [&](const std::string& place, const auto& binding) {
        if (binding && !binding->agentId.empty() && !findAgent(store, binding->agentId))
            faults.add(place, noSuchAgent(binding->agentId).error().message);
    };
    checkOwner("bindings.rag.agent_id", contract->rag);
    checkOwner("bindings.mcp.agent_id", contract->mcp);
    return faults.empty() ? Result<void>() : std::unexpected(faults.error());
}

Result<AgentVersion> addVersion(const Transaction& store, const Agent& agent, std::optional<std::int64_t> number) {
    return checkDraft(store, agent).and_then([&] {
        const std::string id = "ver_" + randomHex(24);
        store.database.execute("INSERT INTO agent_versions VALUES (?, ?, ?, ?, ?, ?)", id, agent.id, number,
                               writeJson(agent.draft), nameOf(agent.access), store.now);
        return findVersion(store, agent.id, id);
    });
}

void pointAt(const Transaction& store, const AgentVersion& version) {
    store.database.execute("UPDATE agents SET published_agent_version_id = ?, updated_at = ? WHERE id = ?", version.id,
                           store.now, version.agentId);
}

} // namespace

std::unexpected<Error> noSuchAgent(std::string_view id) {
    return notFound(Text::tr("There is no agent “%1”.").arg(firstBytes(id, 200)));
}

std::int64_t agentNumber(const Transaction& store, const std::string& id) {
    return store.database.integer("SELECT number FROM agents WHERE id = ?", id);
}

Result<Agent> createAgent(const Transaction& store, const AgentEdit& edit) {
    if (!edit.name)
        return unprocessable("name", Text::tr("is required."));
    const std::string id = "agent_" + randomHex(24);
    store.database.execute("INSERT INTO agents (id, name, draft, public_access_mode, mcp_servers, created_at, "
                           "updated_at) VALUES (?, '', '{}', 'admin_only', '[]', ?, ?)",
                           id, store.now, store.now);
    return editAgent(store, id, edit);
}

Result<Agent> findAgent(const Transaction& store, const std::string& id) {
    std::vector<Agent> found = agentsWhere(store, "a.id = ?", id);
    if (found.empty())
        return noSuchAgent(id);
    return std::move(found.front());
}

Result<std::string> findAgentId(const Transaction& store, const std::string& nameOrId, bool forPublic) {
    if (agentNumber(store, nameOrId) != 0)
        return nameOrId;
    std::vector<std::string> ids;
    for (const Agent& agent : agentsWhere(store, "name = ?", toQString(nameOrId).simplified().toStdString())) {
        if (!forPublic || agent.effectiveAccess != AccessMode::AdminOnly)
            ids.push_back(agent.id);
    }
    if (ids.size() > 1)
        return conflict(Text::tr("Several agents are called “%1”. Use an id, or rename one.").arg(nameOrId));
    return ids.empty() ? Result<std::string>(noSuchAgent(nameOrId)) : ids.front();
}

Result<std::vector<Agent>> listAgents(const Transaction& store, const std::string& name, Paging paging) {
    return agentsWhere(store, "? IN ('', name) ORDER BY name COLLATE NOCASE, a.number LIMIT ? OFFSET ?", name,
                       paging.limit, paging.offset);
}

Result<Agent> editAgent(const Transaction& store, const std::string& id, const AgentEdit& edit) {
    return findAgent(store, id).and_then([&](const Agent& agent) {
        store.database.execute("UPDATE agents SET name = ?, draft = ?, public_access_mode = ?, mcp_servers = ?, "
                               "updated_at = ? WHERE id = ?",
                               edit.name.value_or(agent.name), writeJson(edit.draft ? *edit.draft : agent.draft),
                               nameOf(edit.access.value_or(agent.access)),
                               writeJson(toJson(edit.mcpServers.value_or(agent.mcpServers))), store.now, id);
        return findAgent(store, id);
    });
}

Result<Agent> deleteAgent(const Transaction& store, const std::string& id) {
    return findAgent(store, id).transform([&](Agent agent) {
        for (const AgentDocument& document : documentsOf(store, id))
            removeDocument(store, document);
        store.database.execute("UPDATE agents SET deleted_at = ? WHERE id = ?", store.now, id);
        return agent;
    });
}

Result<AgentVersion> publishAgent(const Transaction& store, const std::string& id) {
    const std::int64_t newest = store.database.integer("SELECT max(number) FROM agent_versions WHERE agent_id = ?", id);
    return findAgent(store, id)
        .and_then([&](const Agent& agent) { return addVersion(store, agent, newest + 1); })
        .transform([&](AgentVersion version) {
            pointAt(store, version);
            return version;
        });
}

Result<AgentVersion> snapshotDraft(const Transaction& store, const std::string& id) {
    return findAgent(store, id).and_then([&](const Agent& agent) -> Result<AgentVersion> {
        std::vector<AgentVersion> same =
            versionsWhere(store, "agent_id = ? AND number IS NULL AND draft = ? AND public_access_mode = ?", id,
                          writeJson(agent.draft), nameOf(agent.access));
        if (same.empty())
            return addVersion(store, agent, std::nullopt);
        return std::move(same.front());
    });
}

Result<Agent> rollBackAgent(const Transaction& store, const std::string& id, const std::string& versionId) {
    return findAgent(store, id)
        .and_then([&](const Agent&) { return findVersion(store, id, versionId); })
        .and_then([&](const AgentVersion& version) -> Result<Agent> {
            if (version.number == 0)
                return conflict(Text::tr("%1 is the snapshot of a draft, and was never published.").arg(version.id));
            pointAt(store, version);
            return findAgent(store, id);
        });
}

Result<AgentVersion> findVersion(const Transaction& store, const std::string& agentId, const std::string& versionId) {
    std::vector<AgentVersion> found = versionsWhere(store, "id = ? AND agent_id = ?", versionId, agentId);
    if (found.empty())
        return notFound(Text::tr("This agent has no version “%1”.").arg(firstBytes(versionId, 200)));
    return std::move(found.front());
}

Result<std::vector<AgentVersion>> listVersions(const Transaction& store, const std::string& agentId, Paging paging) {
    if (agentNumber(store, agentId) == 0)
        return noSuchAgent(agentId);
    return versionsWhere(store, "agent_id = ? AND number IS NOT NULL ORDER BY number DESC LIMIT ? OFFSET ?", agentId,
                         paging.limit, paging.offset);
}

} // namespace fusion
