#include "core/storage/salvage.h"

#include "core/storage/backups.h"
#include "core/storage/database.h"
#include "core/text/strings.h"

#include <QFile>

#include <set>

namespace fusion {
namespace {

using TableNames = std::set<std::string>;

TableNames tablesOf(Database& database) {
    TableNames tables;
    database.forEach(
        "SELECT name FROM pragma_table_list WHERE type IN ('table', 'virtual') AND name NOT LIKE 'sqlite%'",
        [&](const Row& row) { tables.insert(row.text(0)); });
    return tables;
}

/// Reads on to a damaged page, leaps until rows can be read again, and reads back from there to the damage.
/// True if it met none.
bool readRows(Database& source, const std::string& select, const std::function<void(const Row&)>& take) {
    constexpr std::int64_t farthest = std::int64_t{1} << 60;
    std::int64_t last = -1;
    const auto takeNext = [&](const Row& row) {
        last = std::max(last, std::min(row.integer(0), farthest));
        take(row);
    };
    bool whole = true;
    while (!source.run(select + " WHERE rowid > ? ORDER BY rowid", {qlonglong{last}}, takeNext)) {
        whole = false;
        std::int64_t leap = 1;
        while (!source.run(select + " WHERE rowid > ? ORDER BY rowid LIMIT 1", {qlonglong{last + leap}})) {
            leap += 1 + leap / 4;
            if (leap > farthest)
                return false;
        }
        source.run(select + " WHERE rowid > ? AND rowid <= ? ORDER BY rowid DESC",
                   {qlonglong{last}, qlonglong{last + leap}}, take);
        last += leap;
        if (last >= farthest)
            break;
    }
    return whole;
}

/// A row that the target has already is left as it is. True if the source's table was sound.
bool copyTable(Database& source, Database& target, const std::string& table) {
    // A search index is built anew from its text, which FTS5 keeps in a plain table.
    const bool isSearchIndex = target.integer("SELECT type = 'virtual' FROM pragma_table_list(?)", table) != 0;
    const std::string from = isSearchIndex ? table + "_content" : table;
    std::vector<std::string> read{"rowid"};
    std::vector<std::string> written{"rowid"};
    target.forEach(
        "SELECT name, cid FROM pragma_table_info(?)",
        [&](const Row& row) {
            written.push_back('`' + row.text(0) + '`');
            read.push_back(isSearchIndex ? 'c' + row.text(1) : written.back());
        },
        table);
    const std::string insert = std::format("INSERT INTO {} ({}) VALUES ({})", table, joined(written, ", "),
                                           joined(std::vector<std::string>(written.size(), "?"), ", "));
    const bool whole = readRows(source, std::format("SELECT {} FROM {}", joined(read, ", "), from),
                                [&](const Row& row) { target.run(insert, row.values()); });
    target.takeFailure();
    return whole && source.text(std::format("PRAGMA integrity_check({})", from)) == "ok";
}

/// Takes the tables that the source gave whole off the list. False if the target could not be written.
bool copyMissing(Database& source, Database& target, TableNames& missing) {
    target.execute("BEGIN");
    for (const std::string& table : tablesOf(target)) {
        if (missing.contains(table) && copyTable(source, target, table))
            missing.erase(table);
    }
    return target.execute("COMMIT") && !target.ranOutOfRoom();
}

/// The header is the same in all our files, but for counters that reading does not need.
void rewriteHeader(const QString& path) {
    QByteArray header = QByteArray("SQLite format 3") + QByteArray::fromHex("00 1000 0202 00 402020");
    header.resize(100, '\0');
    header[47] = 4; // The schema's format.
    header[59] = 1; // UTF-8.
    if (QFile file(path); file.open(QIODevice::ReadWrite))
        file.write(header);
}

/// For a file whose header is lost: the newest format of which it has every column.
std::int64_t formatByColumns(Database& source) {
    const auto columnsOf = [](Database& database) {
        std::set<std::string> columns;
        database.forEach("SELECT t.name || '.' || c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE "
                         "t.type = 'table' AND t.rootpage > 0",
                         [&](const Row& row) { columns.insert(row.text(0)); });
        return columns;
    };
    const std::set<std::string> found = columnsOf(source);
    for (std::int64_t format = Database::newestFormat(); format > 0; --format) {
        Database sample(":memory:");
        if (sample.migrateTo(format) && std::ranges::includes(found, columnsOf(sample)))
            return format;
    }
    return Database::newestFormat();
}

/// The file is read as a copy, and in the tables of its own format, which are then migrated.
bool drawFrom(const QString& file, const QString& scratch, Database& target, TableNames& missing) {
    const QString copy = scratch + '/' + QString::fromStdString(randomHex(8));
    for (const char* suffix : {"", "-wal"}) {
        if (QFile::exists(file + suffix) && !QFile::copy(file + suffix, copy + suffix))
            return false;
    }
    std::optional<Database> source;
    const auto opens = [&] {
        // With this SQLite puts up with a file that is shorter than its header says.
        source.emplace(copy).execute("PRAGMA writable_schema = ON");
        return source->integer("SELECT count(*) FROM sqlite_schema") > 0;
    };
    if (!opens() && source->format() == 0) {
        source.reset();
        rewriteHeader(copy);
        opens();
    }
    const std::int64_t stated = source->format();
    const std::int64_t format = stated > 0 && stated <= Database::newestFormat() ? stated : formatByColumns(*source);
    if (format == Database::newestFormat())
        return copyMissing(*source, target, missing);

    Database migrated(copy + ".migrated");
    if (!migrated.migrateTo(format))
        return false;
    const TableNames had = tablesOf(migrated);
    TableNames damaged = had;
    TableNames wanted = missing;
    if (!copyMissing(*source, migrated, damaged) || !migrated.migrateTo(Database::newestFormat()) ||
        !copyMissing(migrated, target, wanted))
        return false;
    std::erase_if(missing, [&](const std::string& table) {
        return had.contains(table) ? !damaged.contains(table) : format == stated && damaged.empty();
    });
    return true;
}

} // namespace

std::optional<Salvage> salvageDatabase(const QString& databaseFile, const QString& scratchFolder) {
    const QString file = scratchFolder + "/gateway.db";
    Database target(file);
    if (!target.migrateTo(Database::newestFormat()))
        return std::nullopt;
    TableNames missing = tablesOf(target);
    if (!drawFrom(databaseFile, scratchFolder, target, missing))
        return std::nullopt;
    std::erase_if(missing, isLeftOutOfBackups);
    for (const Backup& backup : backupsOf(databaseFile)) {
        if (!missing.empty() && !drawFrom(backup.file, scratchFolder, target, missing))
            return std::nullopt;
    }
    return Salvage{file, missing.empty()};
}

} // namespace fusion
