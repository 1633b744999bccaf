#pragma once

#include "core/chat/error.h"
#include "core/time/clock.h"

#include <QFuture>
#include <QObject>

namespace fusion {

class Storage;

/// Has the database backed up some time after it changes, and at the end. The gateway owns it, on its own thread.
class BackupSchedule : public QObject {
    Q_OBJECT

public:
    /// For what the user made.
    static constexpr Milliseconds soon{1700};
    /// For what every request changes.
    static constexpr Milliseconds later{63'000};

    BackupSchedule(Storage& storage, Clock& clock) : storage_(storage), clock_(clock) {}
    /// Waits for the last backup.
    ~BackupSchedule() override;

    void backUpWithin(Milliseconds delay);

signals:
    void finished(const fusion::Result<void>& outcome);

private:
    void start();

    Storage& storage_;
    Clock& clock_;
    std::optional<SteadyTime> due_;
    Alarm alarm_;
    QFuture<Result<void>> running_;
};

} // namespace fusion
