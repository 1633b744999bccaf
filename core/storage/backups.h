#pragma once

#include "core/chat/error.h"

#include <QString>

#include <vector>

// Rolling copies of the database, in backups/ beside it.
namespace fusion {

struct Backup {
    QString file;
    std::int64_t number = 0; ///< Counted and not dated, since the clock may jump.
    std::int64_t format = 0;
};

/// Newest first.
std::vector<Backup> backupsOf(const QString& databaseFile);

/// Copies what is committed, through a connection of its own, and deletes the backups that this makes needless.
/// The error is `retryable` if the database is damaged.
Result<void> writeBackup(const QString& databaseFile, std::int64_t format);

/// Whether the table holds only what can be rebuilt or done without.
bool isLeftOutOfBackups(std::string_view table);

} // namespace fusion
