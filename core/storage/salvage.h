#pragma once

#include <QString>

#include <optional>

namespace fusion {

struct Salvage {
    QString file;
    bool complete = false; ///< Each table that is backed up was read whole, from the database or from a backup.
};

/// Builds a database of the newest format in the scratch folder, from every row of the damaged one that can be read.
/// The backups, newest first, fill the tables that it could not give whole. None of these files is changed.
/// It gives nothing if there is no room.
std::optional<Salvage> salvageDatabase(const QString& databaseFile, const QString& scratchFolder);

} // namespace fusion
