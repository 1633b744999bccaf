#include "core/gateway/folder_watch.h"

#include <QFileInfo>

namespace fusion {

FolderWatch::FolderWatch(QString folder, Clock& clock, std::function<void()> changed)
    : folder_(std::move(folder)), clock_(clock), changed_(std::move(changed)) {
    QObject::connect(&watcher_, &QFileSystemWatcher::directoryChanged, &watcher_, [this] { lookAgain(); });
    watch();
}

void FolderWatch::watch() {
    if (const QStringList watched = watcher_.directories(); !watched.isEmpty())
        watcher_.removePaths(watched);
    // Only its parent shows that a folder was moved, as to the trash.
    watcher_.addPaths({folder_, QFileInfo(folder_).path()});
}

void FolderWatch::lookAgain() {
    if (settling_)
        return;
    settling_ = clock_.after(settlingTime, [this] {
        watch();
        changed_();
        settling_.reset();
    });
}

} // namespace fusion
