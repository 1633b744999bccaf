#pragma once

#include "core/agents/knowledge/passage.h"
#include "core/agents/store/agent.h"
#include "core/agents/store/agent_store.h"

// An agent's documents, and the search through their passages.
namespace fusion {

/// A document that is read and cut up, but not stored yet.
struct PreparedDocument {
    AgentDocument document;
    QByteArray bytes;
    std::vector<Passage> passages;
    std::vector<std::string> terms; ///< Of each passage.
};

/// It can take seconds, so it runs on neither the gateway's nor the storage thread.
Result<PreparedDocument> prepareDocument(const std::string& filename, const QByteArray& bytes);

/// It takes the place of the agent's document of the same name.
Result<AgentDocument> storeDocument(const Transaction& store, const std::string& agentId,
                                    const PreparedDocument& prepared);
Result<std::vector<AgentDocument>> listDocuments(const Transaction& store, const std::string& agentId, Paging paging);
Result<AgentDocument> deleteDocument(const Transaction& store, const std::string& agentId, const std::string& id);

/// By name.
std::vector<AgentDocument> documentsOf(const Transaction& store, const std::string& agentId, Paging paging = {});
void removeDocument(const Transaction& store, const AgentDocument& document);

/// The passages that BM25 ranks highest for the query, best first.
std::vector<Passage> searchPassages(const Transaction& store, const std::string& agentId, std::string_view query,
                                    int count);

/// After a repair of the database: drops the passages of lost documents, and cuts lost passages from the files again.
void mendDocuments(const Transaction& store);

} // namespace fusion
