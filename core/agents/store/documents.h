#pragma once

#include "core/agents/knowledge/passage.h"
#include "core/agents/store/agent.h"
#include "core/agents/store/agent_store.h"

// An agent's documents.
namespace fusion {

/// A document that is read and cut up, but not stored yet.
struct PreparedDocument {
    AgentDocument document;
    std::vector<Passage> passages;
};

/// A relative path as it is, with forward slashes, and of any other the last part. Empty if that leaves nothing.
/// No file is ever saved under it.
std::string documentName(std::string_view given);

/// It can take seconds, so it runs on neither the gateway's nor the storage thread.
Result<PreparedDocument> prepareDocument(const std::string& name, const QByteArray& bytes);

/// Its passages are in the reserved range from `firstPassage`. It takes the place of the agent's document of that name.
Result<AgentDocument> storeDocument(const Transaction& store, const std::string& agentId, const AgentDocument& document,
                                    std::int64_t firstPassage);
Result<std::vector<AgentDocument>> listDocuments(const Transaction& store, const std::string& agentId, Paging paging);
Result<AgentDocument> deleteDocument(const Transaction& store, const std::string& agentId, const std::string& id);

/// By name.
std::vector<AgentDocument> documentsOf(const Transaction& store, const std::string& agentId, Paging paging = {});
std::optional<AgentDocument> documentNamed(const Transaction& store, const std::string& agentId,
                                           const std::string& name);
std::int64_t documentCount(const Transaction& store, const std::string& agentId);
void removeDocument(const Transaction& store, const AgentDocument& document);

/// A document that an earlier release cut into passages, and its agent.
struct StaleDocument {
    std::string agentId;
    AgentDocument document;
};
std::optional<StaleDocument> nextStaleDocument(const Transaction& store);
bool isStale(const Transaction& store, const std::string& documentId);
void forgetStaleness(const Transaction& store, const std::string& documentId);

/// After a repair of the database: drops the passages of lost documents, and cuts lost passages from the files again.
void mendDocuments(const Transaction& store);

} // namespace fusion
