#pragma once

#include "core/storage/database.h"

#include <QDateTime>

#include <mutex>

namespace fusion {

struct DatabaseRepair {
    QString setAside;      ///< Where the damaged file went. Empty if there was no file.
    bool complete = false; ///< Each table was read whole, from that file or from a backup.
};

/// gateway.db through its life: opened, migrated, backed up, repaired, and written again if it is deleted.
/// Storage's thread owns it.
class DatabaseFile {
public:
    using RepairListener = std::function<void(const DatabaseRepair&)>;

    /// Creates, repairs or migrates the file. A newer format is refused and left untouched; a file that cannot be
    /// written is only read.
    static Result<std::unique_ptr<DatabaseFile>> open(const QString& path, bool writable, RepairListener repaired);

    Database& database() { return database_; }
    /// The open connection still has the content of a file that was deleted. True if it had to be written again.
    Result<bool> rewriteIfDeleted();
    /// For any thread but Storage's. The error is `retryable` if the database needs a repair.
    Result<void> backUp();
    bool repair();

private:
    DatabaseFile(const QString& path, bool writable, RepairListener repaired);
    void prepare();
    void useJournal();
    /// When the file and its journal were made, which tells them from others of the same names.
    std::vector<std::optional<QDateTime>> identity() const;
    bool swapIn(const QString& fresh, const QString& aside);

    QString path_;
    Database database_;
    RepairListener repaired_;
    std::vector<std::optional<QDateTime>> identity_;
    std::mutex files_; ///< No file is renamed while a backup reads it.
    bool beyondRepair_ = false;
};

} // namespace fusion
