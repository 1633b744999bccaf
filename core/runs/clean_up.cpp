#include "core/runs/clean_up.h"

#include "core/runs/run_folder.h"
#include "core/storage/private_files.h"
#include "core/text/json.h"
#include "core/text/text.h"

#include <QDir>
#include <QDirListing>

#include <ranges>

namespace fusion {
namespace {

/// Sorted. Only the names are kept, because a QFileInfo for each run of a busy day takes tens of megabytes.
QStringList realFoldersIn(const QString& path) {
    QStringList names;
    for (const QDirListing::DirEntry& entry : QDirListing(path, QDirListing::IteratorFlag::DirsOnly)) {
        if (!entry.isSymLink())
            names << entry.fileName();
    }
    names.sort();
    return names;
}

/// The files with the names that we give, and their halves that a crash left. Without the run's seats, any worker's.
QFileInfoList ownFilesIn(const QString& folder, const std::optional<QStringList>& seats = {}) {
    static const QStringList fixed{"final.md", "request.json", "metadata.json", "judge.md", "single.md", "draft.md"};
    QFileInfoList files = QDir(folder).entryInfoList(QDir::Files | QDir::NoSymLinks, QDir::NoSort);
    files.removeIf([&](const QFileInfo& file) {
        const QString name = file.suffix() == "part" ? file.completeBaseName() : file.fileName();
        const bool ofWorker = name.startsWith("worker.") && name.section('.', 2) == "md" &&
                              (!seats || seats->contains(name.section('.', 1, 1)));
        return !ofWorker && !fixed.contains(name);
    });
    return files;
}

/// The seats of a run of ours. A folder's name proves nothing, but the metadata that we write names its own folder.
std::optional<QStringList> seatsOfOwnRun(const QString& folder, const std::string& id) {
    const json::value metadata = parseJson(readFile(folder + "/metadata.json").value_or("")).value_or(nullptr);
    if (stringAt(metadata, "id") != id || !integerAt(metadata, "format") || stringAt(metadata, "status").empty())
        return std::nullopt;
    QStringList seats;
    if (const json::object* named = member(metadata, "seats").if_object()) {
        for (const auto& seat : *named)
            seats << toQString(seat.key());
    }
    return seats;
}

/// The proof goes last, so that a run which is half deleted can still be finished off.
bool removeRun(const QString& folder, const QFileInfoList& files) {
    const auto removes = [](const QFileInfo& file) {
        return file.fileName() == "metadata.json" || QFile::remove(file.filePath());
    };
    if (!std::ranges::all_of(files, removes) || !QFile::remove(folder + "/metadata.json"))
        return false;
    // Each stays if anything else is in it.
    QDir().rmdir(folder);
    QDir().rmdir(QFileInfo(folder).path());
    return true;
}

} // namespace

std::optional<KeptRuns> cleanUpRuns(const QString& root, const std::optional<Retention>& retention,
                                    const std::atomic<bool>& stop) {
    std::vector<std::string> kept;
    std::int64_t bytes = 0;
    const QStringList days = realFoldersIn(root);
    for (const QString& dayName : days | std::views::reverse) {
        const QDate date = QDate::fromString(dayName, Qt::ISODate);
        if (!date.isValid())
            continue;
        const QStringList runs = realFoldersIn(root + '/' + dayName);
        for (const QString& runName : runs | std::views::reverse) {
            if (stop)
                return std::nullopt;
            const QString folder = root + '/' + dayName + '/' + runName;
            std::string id = runName.toStdString();
            if (runFolderPath(root, id) != folder || !QFileInfo::exists(folder + "/metadata.json"))
                continue;
            for (const QFileInfo& file : retention ? ownFilesIn(folder) : QFileInfoList())
                bytes += file.size();
            const bool due = retention && (date < retention->firstDayKept || bytes > retention->maxBytes);
            const std::optional<QStringList> seats = due ? seatsOfOwnRun(folder, id) : std::nullopt;
            if (!due || (seats && !removeRun(folder, ownFilesIn(folder, seats))))
                kept.push_back(std::move(id));
        }
    }
    std::ranges::sort(kept);
    return KeptRuns{std::move(kept), bytes};
}

} // namespace fusion
