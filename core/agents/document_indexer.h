#pragma once

#include "core/agents/store/documents.h"
#include "core/agents/store/files.h"

#include <deque>

namespace fusion {

/// Adds documents: it reads them in the agents' pool, and then stores a few passages at a time, so that the proxy's
/// jobs on the storage thread get their turns between. The runtime owns it, on the gateway's thread.
class DocumentIndexer : public QObject {
public:
    /// It starts on the documents that an earlier release indexed, whose passages serve until the new ones are there.
    explicit DocumentIndexer(AgentStore& store);

    /// A document that the agent has already, by name and content, is not read again.
    QFuture<Result<AgentDocument>> add(const std::string& agentId, const std::string& filename,
                                       const QByteArray& bytes);

private:
    struct Indexing {
        std::string agentId;
        PreparedDocument prepared;
        StagedFiles files; ///< None for a stale document.
        std::int64_t firstPassage = 0;
        std::size_t stored = 0;
        QPromise<Result<AgentDocument>> promise;
    };
    using Job = std::shared_ptr<Indexing>;

    QFuture<Result<AgentDocument>> enqueue(const Job& job);
    void storeNext();
    void renewNext();

    AgentStore& store_;
    std::deque<Job> queue_; ///< They take turns. The first one's is under way.
};

} // namespace fusion
