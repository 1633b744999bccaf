#pragma once

#include "core/runs/clean_up.h"
#include "core/time/clock.h"

#include <QFuture>
#include <QObject>

namespace fusion {

class Storage;

/// Deletes old runs and makes the index agree with the folders: at the start, daily, and as runs pile up.
/// The gateway owns it, on the gateway's thread. Its disk work happens on other threads.
class RunCleaner : public QObject {
    Q_OBJECT

public:
    struct Policy {
        QString root;
        int retentionDays = 0;
        std::int64_t maxBytes = 0;
        bool mayDelete = false; ///< Otherwise it only adds to the index.

        bool operator==(const Policy&) const = default;
    };

    RunCleaner(Storage& storage, Clock& clock) : storage_(storage), clock_(clock) {}
    ~RunCleaner() override;

    /// A new one takes effect at once.
    void setPolicy(Policy policy);
    void countSavedRun(std::int64_t bytes);
    void cleanUp();

signals:
    /// The index has changed: old runs are gone, or lost ones are back.
    void cleanedUp();

private:
    Storage& storage_;
    Clock& clock_;
    std::optional<Policy> policy_;
    std::int64_t bytesSinceCleanUp_ = 0;
    std::atomic<std::int64_t> room_ = 0; ///< Below the size limit, at the last clean-up.
    QFuture<void> cleaning_;
    std::atomic<bool> closing_ = false;
    Alarm nextCleanUp_;
};

} // namespace fusion
