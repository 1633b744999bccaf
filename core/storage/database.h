#pragma once

#include "core/chat/error.h"

#include <QSqlQuery>
#include <QString>
#include <QVariant>

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace fusion {

/// For work that must not go on unless it is saved.
Error notSavedError(const std::string& cause);

/// One row of a result, by column number.
class Row {
public:
    explicit Row(const QSqlQuery& query) : query_(query) {}

    bool isNull(int column) const { return query_.isNull(column); }
    std::int64_t integer(int column) const { return query_.value(column).toLongLong(); }
    double real(int column) const { return query_.value(column).toDouble(); }
    std::string text(int column) const { return query_.value(column).toString().toStdString(); }
    QVariantList values() const;

private:
    const QSqlQuery& query_;
};

/// A connection to a SQLite file, for the thread that made it. The one to gateway.db is on Storage's thread.
/// A statement that fails has no effect and yields no rows; Storage reports the failure.
class Database {
public:
    explicit Database(QString path, bool writable = true);
    Q_DISABLE_COPY_MOVE(Database)
    ~Database();

    template <typename... Values>
    bool execute(std::string_view sql, const Values&... values) {
        return run(sql, {bound(values)...}, {});
    }

    template <typename... Values>
    void forEach(std::string_view sql, const std::function<void(const Row&)>& visit, const Values&... values) {
        run(sql, {bound(values)...}, visit);
    }

    /// The first column of the first row.
    template <typename... Values>
    std::optional<std::string> text(std::string_view sql, const Values&... values) {
        std::optional<std::string> found;
        forEach(sql, [&](const Row& row) { found = found.value_or(row.text(0)); }, values...);
        return found;
    }

    template <typename... Values>
    std::int64_t integer(std::string_view sql, const Values&... values) {
        std::int64_t found = 0;
        forEach(sql, [&](const Row& row) { found = row.integer(0); }, values...);
        return found;
    }

    bool run(std::string_view sql, const QVariantList& values, const std::function<void(const Row&)>& visit = {});

    /// Does all of the work or none of it. It is undone if it returns false, or, with an error, if a statement fails.
    Result<void> atomically(const std::function<bool()>& work);

    bool isWritable() const { return writable_; }
    bool metDamage() const { return damaged_; }
    bool ranOutOfRoom() const { return outOfRoom_; }

    /// resources/migrations/N.sql takes a file from format N - 1 to N.
    static std::int64_t newestFormat();
    std::int64_t format() { return integer("PRAGMA user_version"); }
    bool migrateTo(std::int64_t wanted);

    /// A statement that meets damage calls this, and is tried again if it gives true.
    void setRepair(std::function<bool()> repair) { repair_ = std::move(repair); }
    /// Undoes the open transaction, lets `replace` close and connect, and does the transaction's writes again.
    bool replaceFile(const std::function<bool()>& replace);
    void close();
    void connect();

    /// Keeps a failure to write, of this file or another, for Storage to report.
    void noteFailure(std::string message) { failure_ = std::move(message); }
    std::optional<std::string> takeFailure() { return std::exchange(failure_, std::nullopt); }

private:
    template <typename Value>
    static QVariant bound(const Value& value) {
        if constexpr (requires { value.has_value(); })
            return value ? bound(*value) : QVariant();
        else if constexpr (std::is_integral_v<Value>)
            return static_cast<qlonglong>(value);
        else if constexpr (std::is_floating_point_v<Value>)
            return value;
        else if constexpr (requires { value.time_since_epoch(); })
            return bound(value.time_since_epoch().count());
        else if constexpr (requires { value.count(); })
            return bound(value.count());
        else
            return boundText(value);
    }

    static QVariant boundText(std::string_view text);
    /// Skips the rows that an earlier attempt has visited.
    QSqlError attempt(std::string_view sql, const QVariantList& values, const std::function<void(const Row&)>& visit,
                      std::int64_t& visited);
    bool repairIfDamaged();

    QString path_;
    QString connection_;
    std::map<std::string, QSqlQuery, std::less<>> statements_;
    std::optional<std::string> failure_;
    std::function<bool()> repair_;
    std::vector<std::pair<std::string, QVariantList>> uncommitted_;
    int depth_ = 0; ///< The file cannot be replaced under a statement that is giving rows.
    bool outOfRoom_ = false;
    bool writable_ = false;
    bool damaged_ = false;
};

} // namespace fusion
