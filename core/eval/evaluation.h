#pragma once

#include "core/eval/results.h"
#include "core/eval/trial_queue.h"

#include <QLockFile>

namespace fusion {

struct EvaluationOptions {
    QString file;
    std::vector<Task> tasks;
    QString dataFolder; ///< Answers are kept there, by the file's path.
    std::vector<std::string> arms = defaultArms();
    std::string grader; ///< Empty for the judge's model.
    SpendingLimits limits;
    bool allowCommands = false;
    bool afresh = false;            ///< Pay again for answers that are kept.
    SettingsVersion settings;       ///< They say what to mask. Without them, whatever has the shape of a secret is.
    bool forTuning = false;         ///< The arms are single models, or none for those that the built-in panels seat.
    std::vector<std::string> notes; ///< On how the file was read.
};

/// Puts every task to every arm, and grades the answers. It is a client of the gateway, and lives on its
/// creator's thread. Destroying it cancels what is under way; the next one on that file goes on from there.
class Evaluation : public QObject {
    Q_OBJECT

public:
    enum class Stage { Preparing, Ready, Running, Complete, Capped, Stopped, Failed };

    /// Refuses commands that are not allowed, and a file that is being evaluated already. Otherwise it
    /// starts to prepare, which spends nothing.
    static Result<std::unique_ptr<Evaluation>> open(EvaluationOptions options, GatewayAccess gateway, Clock& clock);
    ~Evaluation() override;

    /// Once it is ready.
    void start();
    void stop() { end(Stage::Stopped); }

    Stage stage() const { return stage_; }
    bool hasStarted() const { return queue_ != nullptr; }
    bool hasEnded() const { return stage_ > Stage::Running; }
    const Error& error() const { return error_; }
    /// Why the gateway's budget has capped it; empty if that was its own cap.
    std::string refusal() const { return queue_ ? queue_->refusal() : std::string(); }
    /// Without the tasks, which the results have.
    const EvaluationOptions& options() const { return options_; }
    const Results& results() const { return results_; }
    /// What is still to pay for, and the number of answers that are kept from before.
    std::pair<Estimate, int> outlook() const;
    Estimate spent() const { return queue_ ? queue_->spent() : Estimate(); }
    int cellsDone() const { return cellsDone_; }

signals:
    void stageChanged();
    void progressed();

private:
    Evaluation(EvaluationOptions options, GatewayAccess gateway, Clock& clock, const QString& journalFile);

    std::string answerKey(std::size_t task, std::size_t arm) const;
    std::string gradingKey(const std::string& question) const;
    void takeAnswer(std::size_t task, std::size_t arm, const TrialOutcome& outcome);
    void mark(std::size_t task, std::size_t arm, const Grade& grade);
    void askGrader(std::string question, std::function<bool(const TrialOutcome&)> take);
    void compareBlind(std::size_t task, std::size_t first, std::size_t second);
    void runNextCommand();
    void checkProgress();
    void fail(const Error& error);
    void end(Stage stage);

    EvaluationOptions options_;
    Clock& clock_;
    QLockFile lock_;
    TrialClient client_;
    std::optional<Journal> journal_;
    std::unique_ptr<TrialQueue> queue_;
    Results results_;
    std::vector<std::string> taskKeys_;
    std::deque<std::pair<std::size_t, std::size_t>> commands_;
    QObject* command_ = nullptr;
    Stage stage_ = Stage::Preparing;
    Error error_;
    int cellsDone_ = 0;
};

} // namespace fusion
