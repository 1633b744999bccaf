#pragma once

#include "core/time/clock.h"

#include <QFileSystemWatcher>

namespace fusion {

/// Calls back shortly after a folder, or an entry of it, is made, renamed or deleted. The gateway owns it.
class FolderWatch {
public:
    /// Long enough for the deletion of a folder to finish.
    static constexpr Milliseconds settlingTime{700};

    FolderWatch(QString folder, Clock& clock, std::function<void()> changed);

    /// As if something had changed.
    void lookAgain();

private:
    void watch();

    QString folder_;
    Clock& clock_;
    std::function<void()> changed_;
    QFileSystemWatcher watcher_;
    Alarm settling_;
};

} // namespace fusion
