#pragma once

#include "core/storage/database_file.h"
#include "core/storage/database_job.h"

#include <QFuture>
#include <QLockFile>
#include <QObject>
#include <QPromise>
#include <QThread>

#include <condition_variable>
#include <mutex>

namespace fusion {

/// A data folder, locked against other processes, and the one thread that touches its disk.
/// The gateway owns it. Jobs may come from any thread, and run in the order given.
class Storage : public QObject {
    Q_OBJECT

public:
    /// The error is `retryable` if another process has the folder.
    static Result<std::unique_ptr<Storage>> open(const QString& folder);
    /// The id of the living process that has the folder, if one does.
    static std::optional<qint64> owner(const QString& folder);
    /// Finishes the jobs that are waiting.
    ~Storage() override;

    const QString& folder() const { return folder_; }

    /// Queues a job. Jobs that arrive close together share one transaction.
    void post(DatabaseJob job) { enqueue({.work = std::move(job)}); }

    /// Queues a job whose result arrives once its transaction, and so every earlier job, is on disk.
    template <typename Job>
    auto query(Job job) {
        using Value = std::invoke_result_t<Job, Database&>;
        auto promise = std::make_shared<QPromise<Value>>();
        promise->start();
        enqueue(
            {.work = [promise, job = std::move(job)](Database& database) mutable { promise->addResult(job(database)); },
             .committed = [promise](const Result<void>&) { promise->finish(); }});
        return promise->future();
    }

    /// Like query(), for a job that returns a Result and is all or nothing. It is an error unless it reached the disk.
    template <typename Job>
    auto transact(Job job) {
        using Value = std::invoke_result_t<Job, Database&>;
        auto promise = std::make_shared<QPromise<Value>>();
        auto value = std::make_shared<Value>(std::unexpect);
        promise->start();
        auto work = [value, job = std::move(job)](Database& database) {
            if (const auto done = database.atomically([&] { return (*value = job(database)).has_value(); }); !done)
                *value = std::unexpected(done.error());
        };
        enqueue({.work = std::move(work), .committed = [promise, value](const Result<void>& saved) {
                     promise->addResult(saved || !*value ? std::move(*value) : std::unexpected(saved.error()));
                     promise->finish();
                 }});
        return promise->future();
    }

    /// Takes the lock and writes the database again, if they have been deleted.
    QFuture<Result<void>> makeWhole();
    /// Copies what the jobs so far have written, on the calling thread, while later ones go on.
    Result<void> backUp();
    std::optional<DatabaseRepair> lastRepair();

signals:
    /// Something could not be written. The work that asked for it has gone on regardless.
    void failed(const QString& message);
    void databaseRepaired();
    /// After a repair, and after makeWhole() had something to do.
    void databaseReplaced();
    /// makeWhole() had something to do. With `retaken`, another process may have used the folder meanwhile.
    void folderRemade(bool retaken);

private:
    struct Entry {
        DatabaseJob work;
        std::function<void(const Result<void>&)> committed;
    };

    explicit Storage(const QString& folder);
    Result<void> takeLock();
    bool hasLock() const;
    void enqueue(Entry entry);
    void serve(Database& database);
    std::vector<Entry> nextBatch();

    QString folder_;
    std::unique_ptr<QLockFile> lock_;
    DatabaseFile* file_ = nullptr; ///< It lives as long as the thread serves.
    std::optional<DatabaseRepair> lastRepair_;
    bool retaken_ = false;
    std::unique_ptr<QThread> thread_;
    std::mutex mutex_;
    std::condition_variable wake_;
    std::vector<Entry> queue_;
    bool awaited_ = false;
    bool closing_ = false;
};

} // namespace fusion
