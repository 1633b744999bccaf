#pragma once

#include "core/fusion/judge/judge.h"
#include "core/fusion/panel/panel.h"
#include "core/fusion/panel/worker_view.h"
#include "core/fusion/run_plan.h"

namespace fusion {

/// One request's way through the gateway. It owns every call and timer of the request, so destroying it
/// cancels them all. The dispatcher owns it, on the gateway's thread.
class Pipeline : public QObject {
    Q_OBJECT

public:
    struct Order {
        std::string runId;
        std::string client;
        Request request;
        SettingsVersion settings;
        std::optional<Route> routeOverride;
        bool trial = false;
    };

    Pipeline(const Services& services, Order order);
    ~Pipeline() override;

    const std::string& runId() const { return context_.runId; }
    /// After any downgrade. None until the request is routed.
    std::optional<Route> route() const;

    /// Signals may come from inside this call.
    void start();
    /// Ends the panel with what the workers have written so far.
    void judgeNow();
    /// Stops every call at once. A client that is still there gets the reason.
    void cancel(Error reason, RunStatus status = RunStatus::Cancelled);

signals:
    void happened(const fusion::RunEvent& event);
    /// For the client.
    void delta(const fusion::Delta& delta);
    /// Emitted once and last.
    void finished(const fusion::Result<fusion::Reply>& result);

private:
    static constexpr Milliseconds timeKeptForJudge = std::chrono::seconds(60);

    // The stages, in pipeline.cpp.
    void plan();
    void convenePanel();
    void compareAnswers();
    void callJudge(AnswerForm form = {});
    void deliver(Result<Reply> result);

    // In pipeline_review.cpp.
    bool holdsReply() const;
    void review(Result<Reply> result);
    void releaseHeldReply();

    // In pipeline_control.cpp.
    Milliseconds timeLeft() const;
    void armDeadline();
    void announce();
    void awaitModels();
    void reportPlan();
    void end(RunStatus status, const Result<Reply>& result);

    Request request_; ///< The judge takes it over.
    std::string client_;
    std::optional<Route> routeOverride_;
    WallTime startedAt_;
    SteadyTime startTime_;
    RunContext context_;
    Turn turn_;
    Conversation conversation_;
    std::optional<RunPlan> plan_;
    std::string questionKey_;
    std::vector<WorkerAnswer> answers_;
    Advice advice_;
    std::optional<Checkpoint> checkpoint_;
    Request checkpointRequest_; ///< What the workers see at a checkpoint.
    WorkerView workerView_;
    std::vector<Delta> heldDeltas_;
    std::optional<Reply> heldReply_; ///< The client gets either this or the one that follows the review, never both.
    std::shared_ptr<void> reservation_;
    std::unique_ptr<Panel> panel_;
    std::unique_ptr<Judge> judge_;
    Alarm wait_; ///< For the model lists, and then for the panel.
    Alarm deadline_;
    bool announced_ = false;
    bool streaming_ = false;
    bool hurried_ = false;
    bool ended_ = false;
};

} // namespace fusion
