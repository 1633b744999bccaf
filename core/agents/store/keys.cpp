#include "core/agents/store/keys.h"

#include "core/agents/store/agents.h"
#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {
namespace {

template <typename... Values>
std::vector<AgentKey> keysWhere(const Transaction& store, const std::string& condition, const Values&... values) {
    std::vector<AgentKey> keys;
    const auto add = [&](const Row& row) {
        keys.push_back({row.text(0), row.text(1), row.text(2), timeAt(row, 3),
                        row.isNull(4) ? std::nullopt : std::optional(timeAt(row, 4))});
    };
    store.database.forEach("SELECT id, name, prefix, created_at, revoked_at FROM agent_api_keys WHERE " + condition,
                           add, values...);
    return keys;
}

} // namespace

Result<AgentKey> createKey(const Transaction& store, const std::string& agentId, const std::string& name) {
    return findAgent(store, agentId).transform([&](const Agent&) {
        const std::string prefix = "fg-agent-" + randomHex(6);
        AgentKey key{.id = "key_" + randomHex(24),
                     .name = toQString(firstBytes(name, 200)).simplified().toStdString(),
                     .prefix = prefix,
                     .createdAt = store.now,
                     .secret = prefix + randomHex(48)};
        store.database.execute("INSERT INTO agent_api_keys VALUES (?, ?, ?, ?, ?, ?, NULL)", key.id, agentId, key.name,
                               prefix, sha256Of(key.secret), store.now);
        return key;
    });
}

Result<std::vector<AgentKey>> listKeys(const Transaction& store, const std::string& agentId, Paging paging) {
    return findAgent(store, agentId).transform([&](const Agent&) {
        return keysWhere(store, "agent_id = ? ORDER BY rowid DESC LIMIT ? OFFSET ?", agentId, paging.limit,
                         paging.offset);
    });
}

Result<AgentKey> revokeKey(const Transaction& store, const std::string& agentId, const std::string& keyId) {
    store.database.execute(
        "UPDATE agent_api_keys SET revoked_at = ? WHERE id = ? AND agent_id = ? AND revoked_at IS NULL", store.now,
        keyId, agentId);
    const std::vector<AgentKey> found = keysWhere(store, "id = ? AND agent_id = ?", keyId, agentId);
    if (found.empty())
        return notFound(Text::tr("This agent has no key “%1”.").arg(firstBytes(keyId, 200)));
    return found.front();
}

Result<Caller> admitPublicCaller(const Transaction& store, const std::string& agentId, const std::string& key) {
    const Result<Agent> agent = findAgent(store, agentId);
    if (!agent || agent->effectiveAccess == AccessMode::AdminOnly)
        return noSuchAgent(agentId);
    Caller caller{.kind = CallerKind::Public, .agentId = agentId, .versionId = agent->publishedVersionId};
    const auto live = keysWhere(store, "sha256 = ? AND agent_id = ? AND revoked_at IS NULL", sha256Of(key), agentId);
    if (!live.empty()) {
        caller.keyId = live.front().id;
    } else if (agent->effectiveAccess == AccessMode::PublicApiKey) {
        return std::unexpected(
            Error{ErrorKind::Authentication, 401,
                  Text::tr("This agent needs one of its own keys, as x-agent-api-key. The key is missing, wrong or "
                           "revoked.")});
    } else if (!key.empty()) {
        caller.warning = Text::tr("The key was wrong or revoked, so this run is anonymous: only its id finds it.");
    }
    return caller;
}

} // namespace fusion
