#pragma once

#include "core/config/settings.h"
#include "core/runs/run_summary.h"
#include "core/text/json.h"

#include <QFuture>
#include <QObject>

#include <atomic>

namespace fusion {

class Storage;

/// Adds events up to runs, saves them, answers questions about them, and deletes old ones.
/// The gateway owns it, on the gateway's thread. All its disk work happens on other threads.
class RunHistory : public QObject {
    Q_OBJECT

public:
    RunHistory(Storage& storage, Clock& clock, SettingsVersion settings);
    ~RunHistory() override;

    void setSettings(SettingsVersion settings);
    const QString& root() const { return place_->root; }
    /// With the keys of today's settings blanked out.
    std::string writeWithoutSecrets(const json::value& document) const;

    /// Comes before the run's first event.
    void expect(const std::string& runId, std::shared_ptr<const std::string> requestBody);
    void record(const RunEvent& event);

    /// Deletes old runs and makes the index agree with the folders, in the background. It also runs daily.
    void cleanUp();

    QFuture<std::vector<TurnSummary>> turns(RunQuery query);
    QFuture<std::vector<RunSummary>> steps(std::string turnId);
    QFuture<Result<Run>> run(std::string runId);
    QFuture<Result<std::string>> requestBody(std::string runId);

signals:
    /// A clean-up has changed the index: old runs are gone, or lost ones are back.
    void cleanedUp();

private:
    /// Where and how runs are written, under one version of the settings.
    struct Place {
        QString root;
        std::vector<std::string> secrets;
    };
    /// What the saves of one run share.
    struct Saving {
        std::atomic<bool> ended = false;
        bool hasRequest = false; ///< For the storage thread alone.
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
    std::int64_t bytesSinceCleanUp_ = 0;
    QFuture<void> cleaning_;
    std::atomic<bool> closing_ = false;
    Alarm nextCleanUp_;
};

} // namespace fusion
