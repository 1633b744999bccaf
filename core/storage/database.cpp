#include "core/storage/database.h"

#include "core/text/strings.h"
#include "core/text/text.h"

#include <QDir>
#include <QScopedValueRollback>
#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlRecord>
#include <QUrl>

namespace fusion {
namespace {

bool meansDamage(const QSqlError& error) {
    constexpr int sqliteCorrupt = 11;
    constexpr int sqliteNotADatabase = 26;
    const int code = error.nativeErrorCode().toInt() & 0xFF;
    // Garbage where SQLite or FTS5 keeps its version number has no code of its own.
    return code == sqliteCorrupt || code == sqliteNotADatabase || error.databaseText().contains("file format");
}

bool meansNoRoom(const QSqlError& error) {
    constexpr int sqliteIoError = 10;
    constexpr int sqliteFull = 13;
    const int code = error.nativeErrorCode().toInt() & 0xFF;
    return code == sqliteIoError || code == sqliteFull;
}

} // namespace

Error notSavedError(const std::string& cause) {
    return storageError(
        Text::tr("The database failed: %1. Check the free space and the permissions of the data folder.").arg(cause));
}

QVariantList Row::values() const {
    QVariantList all(query_.record().count());
    for (int column = 0; column < all.size(); ++column)
        all[column] = query_.value(column);
    return all;
}

Database::Database(QString path, bool writable)
    : path_(std::move(path)), connection_(toQString(randomHex(16))), writable_(writable) {
    QSqlDatabase connection = QSqlDatabase::addDatabase("QSQLITE", connection_);
    // An immutable file is read without the shared-memory file, for which there may be no room.
    connection.setConnectOptions(writable ? "QSQLITE_OPEN_URI" : "QSQLITE_OPEN_URI;QSQLITE_OPEN_READONLY");
    const QString readOnly =
        QFile::exists(path_) ? QUrl::fromLocalFile(path_).toString(QUrl::FullyEncoded) + "?immutable=1" : ":memory:";
    connection.setDatabaseName(writable ? path_ : readOnly);
    connect();
}

Database::~Database() {
    statements_.clear();
    QSqlDatabase::removeDatabase(connection_);
}

void Database::connect() {
    QSqlDatabase::database(connection_, false).open();
    // Before the journal files are made, which take the same permissions.
    if (writable_)
        QFile::setPermissions(path_, QFile::ReadOwner | QFile::WriteOwner);
}

void Database::close() {
    statements_.clear();
    QSqlDatabase::database(connection_, false).close();
}

std::int64_t Database::newestFormat() {
    return QDir(":/migrations").count();
}

bool Database::migrateTo(std::int64_t wanted) {
    for (std::int64_t next = format() + 1; next <= wanted && !failure_; ++next) {
        execute("BEGIN");
        // The driver takes one statement at a time. Blank lines separate them.
        const QString script = toQString(resourceText("migrations/" + std::to_string(next) + ".sql"));
        for (const QString& statement : script.split("\n\n"))
            execute(statement.toStdString());
        execute("PRAGMA user_version = " + std::to_string(next));
        execute(failure_ ? "ROLLBACK" : "COMMIT");
    }
    return !failure_;
}

Result<void> Database::atomically(const std::function<bool()>& work) {
    const std::optional<std::string> earlier = takeFailure();
    execute("SAVEPOINT job");
    const bool wanted = work();
    const std::optional<std::string> failure = takeFailure();
    if (!wanted || failure)
        execute("ROLLBACK TO job");
    execute("RELEASE job");
    failure_ = earlier ? earlier : failure;
    return failure ? std::unexpected(notSavedError(*failure)) : Result<void>();
}

bool Database::replaceFile(const std::function<bool()>& replace) {
    const QScopedValueRollback busy(depth_, depth_ + 1);
    const auto redone = std::exchange(uncommitted_, {});
    const std::optional<std::string> earlier = takeFailure();
    execute("ROLLBACK");
    takeFailure();
    const bool replaced = replace();
    takeFailure();
    damaged_ = false;
    for (const auto& [sql, values] : redone)
        run(sql, values);
    failure_ = earlier ? earlier : failure_;
    return replaced;
}

QVariant Database::boundText(std::string_view text) {
    // A null QString would be stored as NULL.
    return text.empty() ? QString("") : toQString(text);
}

bool Database::repairIfDamaged() {
    return damaged_ && depth_ == 0 && repair_ && repair_();
}

bool Database::run(std::string_view sql, const QVariantList& values, const std::function<void(const Row&)>& visit) {
    repairIfDamaged();
    std::int64_t visited = 0;
    QSqlError error = attempt(sql, values, visit, visited);
    damaged_ = damaged_ || meansDamage(error);
    if (repairIfDamaged() && error.isValid())
        error = attempt(sql, values, visit, visited);

    if (sql == "COMMIT" || sql == "ROLLBACK")
        uncommitted_.clear();
    else if (repair_ && !error.isValid() && (sql == "BEGIN" || (!uncommitted_.empty() && !sql.starts_with("SELECT"))))
        uncommitted_.emplace_back(sql, values);
    outOfRoom_ = outOfRoom_ || meansNoRoom(error);
    if (error.isValid() && !failure_)
        failure_ = error.text().toStdString();
    return !error.isValid();
}

QSqlError Database::attempt(std::string_view sql, const QVariantList& values,
                            const std::function<void(const Row&)>& visit, std::int64_t& visited) {
    const QScopedValueRollback busy(depth_, depth_ + 1);
    auto statement = statements_.find(sql);
    if (statement == statements_.end()) {
        QSqlQuery prepared(QSqlDatabase::database(connection_, false));
        prepared.setForwardOnly(true);
        if (!prepared.prepare(toQString(sql)))
            return prepared.lastError().isValid() ? prepared.lastError()
                                                  : QSqlError("not open", {}, QSqlError::ConnectionError);
        statement = statements_.emplace(sql, std::move(prepared)).first;
    }
    QSqlQuery& query = statement->second;
    for (int index = 0; index < values.size(); ++index)
        query.bindValue(index, values[index]);
    if (!query.exec())
        return query.lastError();
    for (std::int64_t row = 0; visit && query.next(); ++row) {
        if (row == visited) {
            ++visited;
            visit(Row(query));
        }
    }
    QSqlError error = query.lastError();
    query.finish();
    return error;
}

} // namespace fusion
