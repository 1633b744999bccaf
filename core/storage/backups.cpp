#include "core/storage/backups.h"

#include "core/storage/database.h"
#include "core/storage/private_files.h"
#include "core/text/text.h"

#include <QDateTime>
#include <QDir>
#include <QRegularExpression>
#include <QUrl>

namespace fusion {
namespace {

constexpr int backupsKept = 3;
constexpr std::int64_t mostBackupBytes = 1024LL * 1024 * 1024;
constexpr int daysKeptAfterMigration = 30;

QString backupFolder(const QString& databaseFile) {
    return QFileInfo(databaseFile).path() + "/backups";
}

/// Tables that grow without end give only their newest rows. A copy of anonymous runs would outlive their limit.
std::string rowsBackedUp(const std::string& table) {
    const std::string newestRuns =
        "(SELECT id FROM (SELECT id, sum(bytes) OVER (ORDER BY number DESC) AS bytes FROM (SELECT id, number,"
        " octet_length(governance_context)"
        " + (SELECT total(octet_length(value)) FROM source.fusion_run_inputs WHERE run_id = run.id)"
        " + (SELECT total(octet_length(value)) FROM source.fusion_run_outputs WHERE run_id = run.id) AS bytes"
        " FROM source.fusion_runs run WHERE origin <> 'public' OR api_key_id <> '' ORDER BY number DESC LIMIT 2000))"
        " WHERE bytes <= 32 * 1024 * 1024)";
    if (table == "ledger")
        return "rowid > (SELECT max(rowid) FROM source.ledger) - 1000000";
    if (table == "fusion_runs")
        return "id IN " + newestRuns;
    if (table.starts_with("fusion_run_"))
        return "run_id IN " + newestRuns;
    return "true";
}

Result<void> copyTables(const QString& databaseFile, std::int64_t format, const QString& target) {
    Database copy(target);
    copy.execute("PRAGMA journal_mode = MEMORY");
    copy.execute("PRAGMA synchronous = OFF");
    copy.migrateTo(format);
    // Only the last commit waits for the disk.
    copy.execute("PRAGMA synchronous = FULL");
    const QString source = QUrl::fromLocalFile(databaseFile).toString(QUrl::FullyEncoded) + "?mode=ro";
    copy.execute("ATTACH ? AS source", source.toStdString());
    std::vector<std::pair<std::string, bool>> tables;
    copy.forEach("SELECT name, type = 'shadow' FROM pragma_table_list WHERE schema = 'main' AND type IN ('table', "
                 "'shadow') AND name NOT LIKE 'sqlite%'",
                 [&](const Row& row) { tables.emplace_back(row.text(0), row.integer(1) != 0); });
    copy.execute("BEGIN");
    for (const auto& [table, isSearchIndex] : tables) {
        const std::string columns =
            copy.text("SELECT group_concat('\"' || name || '\"') FROM pragma_table_info(?, 'main')", table)
                .value_or("");
        if (isSearchIndex) {
            copy.execute(std::format("REPLACE INTO main.{0} SELECT * FROM source.{0}", table));
        } else if (!isLeftOutOfBackups(table)) {
            copy.execute(std::format("REPLACE INTO main.{0} (rowid, {1}) SELECT rowid, {1} FROM source.{0} WHERE {2}",
                                     table, columns, rowsBackedUp(table)));
        }
    }
    copy.execute("COMMIT");
    const std::optional<std::string> failure = copy.takeFailure();
    if (!failure)
        return {};
    Error error = notSavedError(*failure);
    error.retryable = copy.metDamage();
    return std::unexpected(error);
}

/// The newest always stays. The last one from before a migration does not count among the others.
void pruneBackups(const std::vector<Backup>& backups) {
    const QDateTime oldest = QFileInfo(backups.front().file).lastModified().addDays(-daysKeptAfterMigration);
    std::int64_t bytes = 0;
    int current = 0;
    int earlier = 0;
    for (const Backup& backup : backups) {
        const QFileInfo file(backup.file);
        const bool wanted = backup.format == backups.front().format ? ++current <= backupsKept
                                                                    : ++earlier == 1 && file.lastModified() > oldest;
        bytes += wanted ? file.size() : 0;
        if (&backup != &backups.front() && (!wanted || bytes > mostBackupBytes))
            QFile::remove(backup.file);
    }
}

} // namespace

bool isLeftOutOfBackups(std::string_view table) {
    return table == "turn_state" || table == "runs" || table == "released_files";
}

std::vector<Backup> backupsOf(const QString& databaseFile) {
    static const QRegularExpression form(R"(\Agateway-(\d{1,15})-format(\d{1,4})\.db\z)");
    std::vector<Backup> backups;
    for (const QFileInfo& file : QDir(backupFolder(databaseFile)).entryInfoList(QDir::Files | QDir::NoSymLinks)) {
        const QRegularExpressionMatch parts = form.match(file.fileName());
        if (parts.hasMatch() && parts.captured(2).toInt() <= Database::newestFormat())
            backups.push_back({file.filePath(), parts.captured(1).toLongLong(), parts.captured(2).toInt()});
    }
    std::ranges::sort(backups, std::greater(), &Backup::number);
    return backups;
}

Result<void> writeBackup(const QString& databaseFile, std::int64_t format) {
    const QString folder = backupFolder(databaseFile);
    const QString part = folder + "/gateway.db.part";
    std::vector<Backup> backups = backupsOf(databaseFile);
    const std::int64_t number = backups.empty() ? 1 : backups.front().number + 1;
    const QString file =
        QString("%1/gateway-%2-format%3.db").arg(folder, QString::number(number), QString::number(format));
    QFile::remove(part);
    Result<void> copied = makePrivateFolder(folder).and_then([&] { return copyTables(databaseFile, format, part); });
    if (QFile made(part); copied && !made.rename(file))
        copied = std::unexpected(storageError(Text::tr("Cannot write %1: %2").arg(file, made.errorString())));
    if (!copied) {
        QFile::remove(part);
        return copied;
    }
    backups.insert(backups.begin(), {file, number, format});
    pruneBackups(backups);
    return {};
}

} // namespace fusion
