#pragma once

#include "core/time/clock.h"

#include <QFileSystemWatcher>

namespace fusion {

/// Calls back shortly after a file may have changed: when it is written, renamed over or deleted, and when it
/// or its folder first appears. It lives on its owner's thread.
class FileWatcher {
public:
    FileWatcher(QString path, Clock& clock, std::function<void()> changed);

private:
    void watch();
    void schedule();

    QString path_;
    Clock& clock_;
    std::function<void()> changed_;
    QFileSystemWatcher watcher_;
    Alarm settling_;
};

} // namespace fusion
