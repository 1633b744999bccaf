#include "core/storage/backup_schedule.h"

#include "core/storage/storage.h"

#include <QtConcurrentRun>

namespace fusion {

BackupSchedule::~BackupSchedule() {
    running_.waitForFinished();
    if (due_)
        std::ignore = storage_.backUp();
}

void BackupSchedule::backUpWithin(Milliseconds delay) {
    if (due_ && *due_ <= clock_.steadyNow() + delay)
        return;
    due_ = clock_.steadyNow() + delay;
    alarm_ = clock_.after(delay, [this] { start(); });
}

void BackupSchedule::start() {
    due_.reset();
    if (!running_.isFinished())
        return backUpWithin(soon);
    running_ = QtConcurrent::run([this] {
        Result<void> outcome = storage_.backUp();
        QMetaObject::invokeMethod(this, [this, outcome] { emit finished(outcome); }, Qt::QueuedConnection);
        return outcome;
    });
}

} // namespace fusion
