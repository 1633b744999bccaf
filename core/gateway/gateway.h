#pragma once

#include "core/budget/budget.h"
#include "core/config/clean_up_consent.h"
#include "core/config/settings_store.h"
#include "core/fusion/dispatcher.h"
#include "core/gateway/data_keeper.h"
#include "core/gateway/gateway_options.h"
#include "core/gateway/link/link_routes.h"
#include "core/runs/run_cleaner.h"
#include "core/runs/run_history.h"
#include "core/server/backend.h"
#include "core/upstream/models/model_registry.h"
#include "core/upstream/upstream.h"

namespace fusion {

class AgentRuntime;
class DemoProvider;
class Server;

/// The whole gateway without a display: it owns every part and wires them together. It lives on the thread
/// that opened it. The window reaches it through a GatewayLink.
class Gateway : public QObject {
    Q_OBJECT

public:
    /// Returns once it listens. The clock must outlive it.
    static Result<std::unique_ptr<Gateway>> open(const GatewayOptions& options, Clock& clock);
    /// Ends live runs as interrupted, and finishes writing.
    ~Gateway() override;

    GatewayStatus status() const;
    /// Those that new runs get.
    SettingsVersion settings() const { return backend_.settings; }

    SettingsStore& settingsStore() { return *store_; }
    Storage& storage() { return *storage_; }
    Upstream& upstream() { return upstream_; }
    Budget& budget() { return budget_; }
    ModelRegistry& registry() { return registry_; }
    RunHistory& history() { return history_; }
    RunCleaner& cleaner() { return cleaner_; }
    DataKeeper& keeper() { return keeper_; }
    Dispatcher& dispatcher() { return dispatcher_; }
    AgentRuntime& agents() { return *agents_; }

    /// Starts a run as a client would, and gives its id. `client` names the asker in the record.
    std::string ask(const std::string& text, const std::string& model, std::string client);
    /// Sends a saved run's request again, under today's settings, and gives the new run's id.
    QFuture<Result<std::string>> runAgain(const std::string& runId);
    void setPaused(bool paused);
    /// Adds the scripted models. They alone get roles, until a change of the real providers ends the demo.
    void startDemo();
    /// Refuses new requests, and emits drained() once the live runs have ended. Those that outlast the
    /// patience are interrupted.
    void drain(Milliseconds patience = std::chrono::seconds(5));

signals:
    void statusChanged();
    void settingsChanged();
    void drained();

private:
    enum class Trouble { Listening, Publishing, Secrets, CleanUp, Demo };

    Gateway(GatewayOptions options, Clock& clock, std::unique_ptr<Storage> storage,
            std::unique_ptr<SettingsStore> store);
    void watchParts();
    void watchData();
    void restoreFiles(bool retaken);
    void applyRetention();
    void applySettings();
    void endDemo();
    Result<void> listen(const ServerSettings& server);
    void publish();
    void noteTrouble(Trouble kind, std::optional<std::string> message);
    void interruptRuns();
    void finishDraining();

    GatewayOptions options_;
    Clock& clock_;
    std::unique_ptr<Storage> storage_;
    DataKeeper keeper_;
    std::unique_ptr<SettingsStore> store_;
    CleanUpConsent consent_;
    std::unique_ptr<DemoProvider> demo_;
    Budget budget_;
    Upstream upstream_;
    ModelRegistry registry_;
    RunHistory history_;
    RunCleaner cleaner_;
    Dispatcher dispatcher_;
    std::unique_ptr<AgentRuntime> agents_;
    Backend backend_;
    LinkRoutes linkRoutes_;
    std::unique_ptr<Server> server_;

    QString url_;
    std::map<Trouble, std::string> troubles_;
    Alarm drainLimit_;
};

} // namespace fusion
