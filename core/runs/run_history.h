#pragma once

#include "core/runs/run_masking.h"
#include "core/runs/run_summary.h"
#include "core/text/json.h"

#include <QFuture>
#include <QObject>

#include <atomic>

namespace fusion {

class Database;
class Storage;

/// Puts a run of an earlier process into the index, if its folder can be read.
bool indexSavedRun(Database& database, const QString& root, const std::string& id);

/// Adds events up to runs, saves them, and answers questions about them.
/// The gateway owns it, on the gateway's thread. All its disk work happens on other threads.
class RunHistory : public QObject {
    Q_OBJECT

public:
    RunHistory(Storage& storage, Clock& clock, SettingsVersion settings);

    void setSettings(SettingsVersion settings);
    const QString& root() const { return place_->root; }

    /// Comes before the run's first event.
    void expect(const std::string& runId, std::shared_ptr<const std::string> requestBody);
    void record(const RunEvent& event);
    /// Oldest first. They hold until the next event.
    std::vector<const Run*> liveRuns() const;

    QFuture<std::vector<TurnSummary>> turns(RunQuery query);
    QFuture<std::vector<RunSummary>> steps(std::string turnId);
    /// Over this many days, of which today is the last. Evaluations do not count.
    QFuture<ReviewCount> reviews(int days);
    QFuture<Result<Run>> run(std::string runId);
    /// A run as it may leave the gateway. A live one has its secrets, and so may one that an older release saved.
    QFuture<Run> masked(Run run);
    /// Masked, as it is saved.
    QFuture<Result<std::string>> requestBody(std::string runId);

signals:
    /// A run has ended, and takes about this much room.
    void runSaved(std::int64_t bytes);

private:
    /// Where and how runs are written, under one version of the settings.
    struct Place {
        QString root;
        Redactor redactor;
    };
    /// What the saves of one run share.
    struct Saving {
        std::atomic<bool> ended = false;
        bool hasRequest = false; ///< This and the next are for the storage thread alone.
        std::optional<RunMasking> masking;
    };
    struct Live {
        Run run;
        std::shared_ptr<const std::string> requestBody;
        std::shared_ptr<const Place> place; ///< None if the run is not to be saved.
        std::shared_ptr<Saving> saving;
    };

    void save(Live live);
    void markInterruptedRuns();

    Storage& storage_;
    Clock& clock_;
    SettingsVersion settings_;
    std::shared_ptr<const Place> place_;
    std::map<std::string, Live, std::less<>> live_;
};

} // namespace fusion
