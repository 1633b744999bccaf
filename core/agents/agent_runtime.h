#pragma once

#include "core/agents/document_indexer.h"
#include "core/agents/execution/execution.h"

#include <list>

namespace fusion {

/// Where agents are run, from the server or the window. It gives each run an execution, and queues those
/// past the limit. The gateway owns it, on the gateway's thread.
class AgentRuntime : public QObject {
    Q_OBJECT

public:
    AgentRuntime(Clock& clock, Storage& storage, Dispatcher& dispatcher, Upstream& upstream, ModelRegistry& registry);
    ~AgentRuntime() override;

    void setSettings(SettingsVersion settings);
    AgentStore& store() { return store_; }

    QFuture<Result<AgentDocument>> addDocument(const std::string& agentId, const std::string& filename,
                                               const QByteArray& bytes);

    /// Gives the run once it is on disk with its inputs. After an error there is no run, and nothing was spent.
    QFuture<Result<AgentRun>> start(AgentRunRequest request);
    /// Gives a run that start() gave, once it has ended.
    QFuture<Result<AgentRun>> whenEnded(const AgentRun& run);
    /// Gives the run once it has ended. One that had ended before is left alone.
    QFuture<Result<AgentRun>> cancel(Caller caller, std::string runId, std::string reason);

    /// An input or an output as a file, with its bytes.
    QFuture<Result<Item>> download(Caller caller, std::string runId, std::string key, bool input);
    /// Deletes the agent's runs that started before then and have ended, a few at a time, and says how many.
    QFuture<Result<int>> deleteRuns(const std::string& agentId, WallTime before);

    /// Those that are queued count too.
    int liveRuns() const { return static_cast<int>(live_.size()); }
    void interruptAll();

signals:
    /// A query made after this signal sees the change.
    void runChanged(const std::string& agentId, const std::string& runId);
    void liveRunsChanged();

private:
    Execution* find(std::string_view runId) const;
    void admitQueued();

    AgentStore store_;
    DocumentIndexer indexer_{store_};
    QObject channelKeeper_;
    AgentServices services_;
    SettingsVersion settings_;
    std::list<Execution*> live_; ///< Oldest first.
};

} // namespace fusion
