#include "core/storage/database.h"

#include "core/text/strings.h"
#include "core/text/text.h"

#include <QDateTime>
#include <QDir>
#include <QSqlDatabase>
#include <QSqlError>
#include <QUrl>

namespace fusion {
namespace {

/// resources/migrations/N.sql takes the file from format N - 1 to N.
std::int64_t newestFormat() {
    return QDir(":/migrations").count();
}

bool meansDamage(const QSqlError& error) {
    constexpr int sqliteCorrupt = 11;
    constexpr int sqliteNotADatabase = 26;
    const int code = error.nativeErrorCode().toInt() & 0xFF;
    return code == sqliteCorrupt || code == sqliteNotADatabase;
}

} // namespace

Error notSavedError(const std::string& cause) {
    return storageError(
        Text::tr("The database failed: %1. Check the free space and the permissions of the data folder.").arg(cause));
}

Database::Database(QString path) : path_(std::move(path)), connection_(toQString(randomHex(16))) {
    QSqlDatabase::addDatabase("QSQLITE", connection_);
}

Database::~Database() {
    statements_.clear();
    QSqlDatabase::removeDatabase(connection_);
}

Result<std::unique_ptr<Database>> Database::open(const QString& path, bool writable) {
    std::unique_ptr<Database> database(new Database(path));
    database->connect(writable);
    if (const std::int64_t format = database->integer("PRAGMA user_version"); format > newestFormat()) {
        return std::unexpected(storageError(
            Text::tr("%1 has format %2, and this version of Fusion Gateway reads up to format %3. Upgrade the "
                     "program, or choose another folder with --data-dir. The file was not changed.")
                .arg(path, format, newestFormat())));
    }
    if (writable)
        database->migrate();
    database->replaceIfDamaged();
    if (database->takeFailure() && database->writable_) {
        database.reset();
        return open(path, false);
    }
    return database;
}

void Database::connect(bool writable) {
    writable_ = writable;
    QSqlDatabase connection = QSqlDatabase::database(connection_, false);
    // An immutable file is read without the shared-memory file, for which there may be no room.
    connection.setConnectOptions(writable ? "" : "QSQLITE_OPEN_URI;QSQLITE_OPEN_READONLY");
    const QString readOnly =
        QFile::exists(path_) ? QUrl::fromLocalFile(path_).toString(QUrl::FullyEncoded) + "?immutable=1" : ":memory:";
    connection.setDatabaseName(writable ? path_ : readOnly);
    connection.open();
}

bool Database::replaceIfDamaged() {
    if (!std::exchange(damaged_, false) || !writable_)
        return false;
    statements_.clear();
    QSqlDatabase::database(connection_, false).close();
    const QString aside = path_ + ".damaged-" + QDateTime::currentDateTime().toString("yyyyMMdd-HHmmss-zzz");
    const bool moved = QFile::rename(path_, aside);
    if (moved) {
        for (const char* suffix : {"-wal", "-shm"})
            QFile::rename(path_ + suffix, aside + suffix);
        setAsidePath_ = aside;
        failure_.reset();
    }
    connect(true);
    migrate();
    return moved;
}

void Database::migrate() {
    const std::int64_t format = integer("PRAGMA user_version");
    // Before the journal files are made, which take the same permissions.
    QFile::setPermissions(path_, QFile::ReadOwner | QFile::WriteOwner);
    execute("PRAGMA journal_mode = WAL");
    execute("PRAGMA synchronous = NORMAL");
    integer("SELECT count(*) FROM sqlite_schema");
    for (std::int64_t next = format + 1; next <= newestFormat() && !failure_; ++next) {
        execute("BEGIN");
        // The driver takes one statement at a time. Blank lines separate them.
        const QString script = toQString(resourceText("migrations/" + std::to_string(next) + ".sql"));
        for (const QString& statement : script.split("\n\n"))
            execute(statement.toStdString());
        execute("PRAGMA user_version = " + std::to_string(next));
        execute(failure_ ? "ROLLBACK" : "COMMIT");
    }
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

QVariant Database::boundText(std::string_view text) {
    // A null QString would be stored as NULL.
    return text.empty() ? QString("") : toQString(text);
}

bool Database::run(std::string_view sql, const QVariantList& values, const std::function<void(const Row&)>& visit) {
    const auto fail = [this](const QSqlError& error) {
        damaged_ = damaged_ || meansDamage(error);
        if (!failure_)
            failure_ = error.text().toStdString();
        return false;
    };
    auto statement = statements_.find(sql);
    if (statement == statements_.end()) {
        QSqlQuery prepared(QSqlDatabase::database(connection_, false));
        prepared.setForwardOnly(true);
        if (!prepared.prepare(toQString(sql)))
            return fail(prepared.lastError());
        statement = statements_.emplace(sql, std::move(prepared)).first;
    }
    QSqlQuery& query = statement->second;
    for (int index = 0; index < values.size(); ++index)
        query.bindValue(index, values[index]);
    if (!query.exec())
        return fail(query.lastError());
    while (visit && query.next())
        visit(Row(query));
    query.finish();
    return true;
}

} // namespace fusion
