#include "core/storage/database_file.h"

#include "core/platform/system.h"
#include "core/storage/backups.h"
#include "core/storage/private_files.h"
#include "core/storage/salvage.h"
#include "core/text/text.h"

#include <QFileInfo>
#include <QTemporaryDir>

namespace fusion {
namespace {

QString nameAside(const QString& path, const char* why) {
    return path + '.' + why + QDateTime::currentDateTime().toString("-yyyyMMdd-HHmmss-zzz");
}

} // namespace

DatabaseFile::DatabaseFile(const QString& path, bool writable, RepairListener repaired)
    : path_(path), database_(path, writable), repaired_(std::move(repaired)) {}

Result<std::unique_ptr<DatabaseFile>> DatabaseFile::open(const QString& path, bool writable, RepairListener repaired) {
    std::unique_ptr<DatabaseFile> file(new DatabaseFile(path, writable, repaired));
    if (const std::int64_t format = file->database_.format(); format > Database::newestFormat()) {
        return std::unexpected(storageError(
            Text::tr("%1 has format %2, and this version of Fusion Gateway reads up to format %3. Upgrade the "
                     "program, or choose another folder with --data-dir. The file was not changed.")
                .arg(path, format, Database::newestFormat())));
    }
    if (writable)
        file->prepare();
    if (file->database_.takeFailure() && writable) {
        file.reset();
        return open(path, false, std::move(repaired));
    }
    return file;
}

void DatabaseFile::prepare() {
    const std::int64_t format = database_.format();
    const bool hasTables = database_.integer("SELECT count(*) FROM sqlite_schema") > 0;
    if (std::optional<std::string> failure = database_.takeFailure(); failure && !database_.metDamage())
        return database_.noteFailure(std::move(*failure));
    const bool lost = format > 0 ? !hasTables : hasTables || !backupsOf(path_).empty();
    if (!lost && !database_.metDamage()) {
        useJournal();
        // A migration is all or nothing, so a disk with no room for the backup need not stop it.
        if (format > 0 && format < Database::newestFormat())
            std::ignore = writeBackup(path_, format);
        database_.migrateTo(Database::newestFormat());
    }
    if (lost || database_.metDamage()) {
        database_.takeFailure();
        if (!repair())
            database_.noteFailure(Text::tr("it was damaged"));
    }
    database_.setRepair([this] { return repair(); });
}

void DatabaseFile::useJournal() {
    database_.execute("PRAGMA journal_mode = WAL");
    database_.execute("PRAGMA synchronous = NORMAL");
    database_.integer("SELECT count(*) FROM sqlite_schema");
    identity_ = identity();
}

std::vector<std::optional<QDateTime>> DatabaseFile::identity() const {
    std::vector<std::optional<QDateTime>> times;
    // Windows neither deletes nor moves an open database, and Wine's times of birth change.
    if (onWindows)
        return times;
    for (const QFileInfo& file : {QFileInfo(path_), QFileInfo(path_ + "-wal")})
        times.push_back(file.exists() ? std::optional(file.birthTime()) : std::nullopt);
    return times;
}

bool DatabaseFile::swapIn(const QString& fresh, const QString& aside) {
    if (QFileInfo(path_).size() == 0)
        QFile::remove(path_);
    else if (!QFile::rename(path_, aside))
        return false;
    QFile::rename(path_ + "-wal", aside + "-wal");
    QFile::remove(path_ + "-shm");
    return QFile::rename(fresh, path_);
}

bool DatabaseFile::repair() {
    if (beyondRepair_)
        return false;
    const std::lock_guard guard(files_);
    DatabaseRepair outcome{.setAside = nameAside(path_, "damaged")};
    beyondRepair_ = !database_.replaceFile([&] {
        database_.close();
        // The damaged file stays in its place until the new one is ready.
        const QTemporaryDir scratch(path_ + ".repair-XXXXXX");
        const std::optional<Salvage> salvage =
            scratch.isValid() ? salvageDatabase(path_, scratch.path()) : std::nullopt;
        const bool swapped = salvage && swapIn(salvage->file, outcome.setAside);
        outcome.complete = swapped && salvage->complete;
        database_.connect();
        useJournal();
        return swapped;
    });
    if (!QFile::exists(outcome.setAside))
        outcome.setAside.clear();
    if (!beyondRepair_)
        repaired_(outcome);
    return !beyondRepair_;
}

Result<bool> DatabaseFile::rewriteIfDeleted() {
    if (!database_.isWritable() || identity() == identity_)
        return false;
    std::unique_lock guard(files_);
    std::optional<std::string> failure;
    bool damaged = false;
    const bool rewritten = database_.replaceFile([&] {
        const QTemporaryDir scratch(path_ + ".repair-XXXXXX");
        const QString fresh = scratch.filePath("gateway.db");
        if (!scratch.isValid() || !database_.execute("VACUUM INTO ?", fresh.toStdString())) {
            failure = database_.takeFailure();
            damaged = database_.metDamage();
            return false;
        }
        database_.close();
        const bool swapped = swapIn(fresh, nameAside(path_, "replaced"));
        database_.connect();
        useJournal();
        return swapped;
    });
    guard.unlock();
    if (rewritten || (damaged && repair()))
        return true;
    return std::unexpected(notSavedError(failure.value_or(qt_error_string().toStdString())));
}

Result<void> DatabaseFile::backUp() {
    const std::lock_guard guard(files_);
    return database_.isWritable() ? writeBackup(path_, Database::newestFormat()) : Result<void>();
}

} // namespace fusion
