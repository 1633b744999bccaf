#include "core/config/file/file_watcher.h"

#include <QFileInfo>

namespace fusion {
namespace {

/// An editor empties or removes a file just before it writes it.
constexpr Milliseconds settlingTime{150};

QString nearestFolder(const QString& path) {
    const QString folder = QFileInfo(path).absolutePath();
    return QFileInfo::exists(folder) || folder == path ? folder : nearestFolder(folder);
}

} // namespace

FileWatcher::FileWatcher(QString path, Clock& clock, std::function<void()> changed)
    : path_(std::move(path)), clock_(clock), changed_(std::move(changed)) {
    QObject::connect(&watcher_, &QFileSystemWatcher::fileChanged, &watcher_, [this] { schedule(); });
    // Other files of a busy folder must not put the call off for ever.
    QObject::connect(&watcher_, &QFileSystemWatcher::directoryChanged, &watcher_, [this] {
        if (!settling_)
            schedule();
    });
    watch();
}

void FileWatcher::watch() {
    if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty())
        watcher_.removePaths(watched);
    const QFileInfo file(path_);
    watcher_.addPath(nearestFolder(path_));
    if (file.isSymLink())
        watcher_.addPath(nearestFolder(file.symLinkTarget()));
    if (file.exists())
        watcher_.addPath(path_);
}

void FileWatcher::schedule() {
    settling_ = clock_.after(settlingTime, [this] {
        watch();
        changed_();
        settling_.reset();
    });
}

} // namespace fusion
