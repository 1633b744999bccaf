#pragma once

#include "core/budget/budget_status.h"
#include "core/gateway/gateway_options.h"
#include "core/runs/run_summary.h"
#include "core/upstream/models/model_info.h"

#include <QFuture>
#include <QObject>
#include <QPromise>
#include <QThread>

namespace fusion {

class Gateway;

/// Runs a Gateway on a thread of its own, and is all that another thread sees of it: value events
/// come out, commands go in. It lives on the thread that started it, and stops the gateway when destroyed.
class GatewayLink : public QObject {
    Q_OBJECT

public:
    /// Returns once the gateway listens. No event is delivered before the caller's event loop runs.
    static Result<std::unique_ptr<GatewayLink>> start(const GatewayOptions& options);
    ~GatewayLink() override;

    // The newest values that the gateway has sent.
    const GatewayStatus& status() const { return status_; }
    const BudgetStatus& budget() const { return budget_; }
    const SettingsVersion& settings() const { return settings_; }
    const ModelList& models() const { return models_; }

    /// Starts a run as a client would, and gives its id. `client` names the asker in the record.
    QFuture<std::string> ask(std::string text, std::string model, std::string client = "window");
    /// Sends a saved run's request again, under today's settings, and gives the new run's id.
    QFuture<Result<std::string>> runAgain(std::string runId);
    void cancel(std::string runId);
    /// Ends the panel with what the workers have written so far.
    void judgeNow(std::string runId);
    void setPaused(bool paused);
    void setRouteOverride(std::optional<std::string> route);
    /// Adds the scripted models, as --demo does.
    void startDemo();
    /// Refuses new requests, gives live runs a few seconds, and then emits drained().
    void drain();

    QFuture<std::vector<TurnSummary>> turns(RunQuery query);
    /// The runs of a turn after its first, oldest first.
    QFuture<std::vector<RunSummary>> steps(std::string turnId);
    QFuture<Result<Run>> run(std::string runId);
    /// Without its secrets, for an export.
    QFuture<Run> masked(Run run);
    /// The client's body, indented. It is kept for human turns and failures.
    QFuture<Result<std::string>> requestBody(std::string runId);
    QString runFolder(const std::string& runId) const;
    QFuture<std::vector<UsageRow>> usage(int days);

    /// Runs a command on the gateway's thread. It returns a value, or a future of one.
    template <typename Command>
    auto command(Command action) {
        using Value = std::invoke_result_t<Command, Gateway&>;
        auto promise = std::make_shared<QPromise<Value>>();
        promise->start();
        post([promise, action = std::move(action)](Gateway& gateway) {
            promise->addResult(action(gateway));
            promise->finish();
        });
        if constexpr (requires(Value future) { future.isFinished(); })
            return promise->future().unwrap();
        else
            return promise->future();
    }

    /// Runs a command that has no result on the gateway's thread.
    void post(std::function<void(Gateway&)> action);

signals:
    void runEvent(const fusion::RunEvent& event);
    void statusChanged();
    void budgetChanged();
    void settingsChanged();
    void modelsChanged();
    /// Old runs are gone, or the list of runs was rebuilt from their folders.
    void historyChanged();
    void drained();

private:
    GatewayLink() = default;
    void follow(Gateway& gateway);

    std::unique_ptr<QThread> thread_;
    Gateway* gateway_ = nullptr;
    GatewayStatus status_;
    BudgetStatus budget_;
    SettingsVersion settings_;
    ModelList models_;
};

} // namespace fusion
