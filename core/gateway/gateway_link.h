#pragma once

#include "core/gateway/link/channel.h"
#include "core/runs/run_summary.h"
#include "core/text/retranslation.h"

#include <QFuture>
#include <QObject>
#include <QPromise>

#include <map>

namespace fusion {

class ChannelThread;

/// All that the window sees of a gateway, whether that runs in this process or in another: news comes out, and
/// the calls of core/gateway/calls go in. It lives on the thread that made it. Destroying it stops a gateway of
/// its own, and leaves another's running.
class GatewayLink : public QObject {
    Q_OBJECT

public:
    /// Runs a gateway, and returns once it listens. No signal comes before the caller's event loop runs.
    static Result<std::unique_ptr<GatewayLink>> start(const GatewayOptions& options);
    /// The same for the gateway of the process that has the data folder.
    static Result<std::unique_ptr<GatewayLink>> attach(const GatewayOptions& options);
    ~GatewayLink() override;

    /// Whether the gateway is another process's.
    bool isAttached() const { return attached_; }
    /// Why that process cannot be reached now. The link keeps trying.
    const std::optional<Error>& lost() const { return lost_; }
    /// Runs a gateway in this process in place of the one that was lost, with the same configuration.
    Result<void> runHere();

    /// Puts the problems and the budget's reason into today's language, after a change of it.
    void retranslate();

    // The newest values that the gateway has sent.
    const GatewayStatus& status() const { return status_; }
    /// The address to give a client. A command's gateway listens elsewhere, and not for long.
    QString clientUrl() const;
    const BudgetStatus& budget() const { return budget_; }
    const SettingsVersion& settings() const { return settings_; }
    const ModelList& models() const { return models_; }

    /// Calls begin in the order in which they are made. If the gateway is lost, an answer that is a Result
    /// holds the error, and the future of any other is cancelled.
    template <typename Answer, typename... Arguments>
    QFuture<Answer> call(Call<Answer(Arguments...)> declared, std::type_identity_t<Arguments>... arguments) {
        const auto promise = std::make_shared<QPromise<Answer>>();
        promise->start();
        const auto answered = [promise](const Result<Parcel>& answer) {
            if (answer) {
                if constexpr (requires { typename Answer::error_type; }) {
                    if (auto& result = *static_cast<Answer*>(answer->get()); !result)
                        result.error().message = inCurrentLanguage(result.error().message);
                }
                if constexpr (!std::is_void_v<Answer>)
                    promise->addResult(std::move(*static_cast<Answer*>(answer->get())));
            } else if constexpr (requires { typename Answer::error_type; }) {
                promise->addResult(Answer(std::unexpect, answer.error()));
            } else {
                promise->future().cancel();
            }
            promise->finish();
        };
        send({declared.name, std::make_shared<std::tuple<Arguments...>>(std::move(arguments)...), answered});
        return promise->future();
    }

    /// A gateway of its own refuses new requests and gives live runs a few seconds. Then drained() comes.
    void drain();

    // Short forms of the calls in run_calls.h.
    QFuture<std::string> ask(std::string text, std::string model, std::string client = "window");
    QFuture<Result<std::string>> runAgain(std::string runId);
    void cancel(std::string runId);
    void judgeNow(std::string runId);
    void setPaused(bool paused);
    void setRouteOverride(std::optional<std::string> route);
    void startDemo();
    QFuture<std::vector<TurnSummary>> turns(RunQuery query);
    QFuture<std::vector<RunSummary>> steps(std::string turnId);
    QFuture<Result<Run>> run(std::string runId);
    QFuture<Run> masked(Run run);
    /// Indented.
    QFuture<Result<std::string>> requestBody(std::string runId);
    QString runFolder(const std::string& runId) const;
    QFuture<std::vector<UsageRow>> usage(int days);

signals:
    void runEvent(const fusion::RunEvent& event);
    /// A run that was under way when the link connected. Its further events follow.
    void runJoined(const fusion::Run& run);
    void statusChanged();
    void budgetChanged();
    void settingsChanged();
    void modelsChanged();
    /// Old runs are gone, or the list of runs was rebuilt from their folders.
    void historyChanged();
    /// An agent, or what belongs to it.
    void agentsChanged();
    /// A call made after this signal sees the change.
    void agentRunChanged(const std::string& agentId, const std::string& runId);
    /// isAttached() or lost(). Once connected again, the link also says that all else has changed.
    void connectionChanged();
    void drained();

private:
    explicit GatewayLink(GatewayOptions options);
    Result<void> open(ChannelOpener opener);
    void send(PendingCall call);
    void take(const News& told);
    void takeConnection(const news::Connected& connected);
    void takeLoss(const Error& reason);

    GatewayOptions options_;
    bool attached_ = false;
    std::optional<Error> lost_;
    GatewayStatus status_;
    BudgetStatus budget_;
    SettingsVersion settings_;
    ModelList models_;
    std::map<std::string, Milliseconds> liveRuns_; ///< With the time of each one's newest event.
    std::unique_ptr<ChannelThread> channel_;
};

} // namespace fusion
