#pragma once

#include "core/fusion/round_runner.h"

#include <QObject>

namespace fusion {

/// A request as it enters the gateway.
struct Submission {
    Request request;
    std::string body;   ///< As the client sent it, for the record.
    std::string client; ///< Such as "claude-cli" or "window".
    /// An evaluation's run brings its own settings, ignores the route override, and stands outside the call limits.
    SettingsVersion trialSettings;
    std::optional<RoundKind> consultation; ///< Only this round of workers is wanted, since the client is the judge.
    std::string keyName;                   ///< Which of `server.keys` the client presented.
};

/// One request's way through the gateway. It owns every call and timer of the request, so destroying it
/// cancels them all. The dispatcher owns it, on the gateway's thread.
class Pipeline : public QObject {
    Q_OBJECT

public:
    Pipeline(RunContext context, Request request, std::string client);

    const std::string& runId() const { return context_.runId; }
    /// After any downgrade. Empty until the request is routed.
    const std::string& route() const { return plan_.routed.route; }
    const std::optional<Agreement>& agreement() const { return agreement_; }

    /// Ends the workers' round with what they have written so far, and asks them no more.
    void judgeNow() { rounds_.hurry(); }
    /// Stops every call at once. A client that is still there gets the reason.
    void cancel(Error reason, RunStatus status = RunStatus::Cancelled);

signals:
    void happened(const fusion::RunEvent& event);
    /// For the client.
    void delta(const fusion::Delta& delta);
    /// Emitted once and last.
    void finished(const fusion::Result<fusion::Reply>& result);

private:
    friend class Dispatcher;

    void start();
    void announce();
    void plan();
    void advance();
    void deliver(const Result<SeatAnswer>& answer);
    void send(const Delta& piece);
    void end(RunStatus status, const Result<Reply>& result);

    Request request_;
    std::string client_;
    RunContext context_;
    Turn turn_;
    Conversation conversation_;
    RunPlan plan_{.routed = {.route = {}}};
    std::optional<CheckpointState> checkpoints_; ///< As they stood before this request.
    RoundRunner rounds_;
    std::optional<Agreement> agreement_;
    bool announced_ = false;
    std::size_t bytesSent_ = 0;
    bool ended_ = false;
};

} // namespace fusion
