#include "core/storage/storage.h"

#include "core/storage/private_files.h"
#include "core/text/text.h"

#include <QDir>

#include <future>

namespace fusion {
namespace {

/// How long a job that nobody waits for may wait for others to share its transaction.
constexpr std::chrono::milliseconds batchingDelay{10};

QString lockPath(const QString& folder) {
    return folder + "/gateway.lock";
}

} // namespace

Storage::Storage(const QString& folder) : folder_(QDir(folder).absolutePath()), lock_(lockPath(folder_)) {
    lock_.setStaleLockTime(0);
}

Result<std::unique_ptr<Storage>> Storage::open(const QString& folder) {
    if (const auto made = makePrivateFolder(folder); !made)
        return std::unexpected(made.error());
    std::unique_ptr<Storage> storage(new Storage(folder));
    if (!storage->lock_.tryLock() && storage->lock_.error() == QLockFile::LockFailedError) {
        qint64 process = 0;
        storage->lock_.getLockInfo(&process, nullptr, nullptr);
        return std::unexpected(Error{
            ErrorKind::Storage, 500,
            Text::tr(
                "Another Fusion Gateway (process %1) is using %2. Quit it, or choose another folder with --data-dir.")
                .arg(process, folder),
            true});
    }

    std::promise<Result<void>> opening;
    std::future<Result<void>> opened = opening.get_future();
    storage->thread_.reset(QThread::create([self = storage.get(), opening = std::move(opening)]() mutable {
        const auto database = Database::open(self->folder_ + "/gateway.db", self->lock_.isLocked());
        opening.set_value(database.transform([](const auto&) {}));
        if (database)
            self->serve(**database);
    }));
    storage->thread_->setObjectName("storage");
    storage->thread_->start();
    if (const Result<void> outcome = opened.get(); !outcome)
        return std::unexpected(outcome.error());
    return storage;
}

std::optional<qint64> Storage::owner(const QString& folder) {
    QLockFile lock(lockPath(folder));
    lock.setStaleLockTime(0);
    qint64 process = 0;
    // Taking the lock succeeds only if the process that it names has died.
    return lock.getLockInfo(&process, nullptr, nullptr) && !lock.tryLock() ? std::optional(process) : std::nullopt;
}

Storage::~Storage() {
    {
        const std::lock_guard guard(mutex_);
        closing_ = true;
    }
    wake_.notify_one();
    if (thread_)
        thread_->wait();
}

void Storage::enqueue(Entry entry) {
    const std::lock_guard guard(mutex_);
    awaited_ = awaited_ || entry.committed;
    if (queue_.empty() || awaited_)
        wake_.notify_one();
    queue_.push_back(std::move(entry));
}

std::vector<Storage::Entry> Storage::nextBatch() {
    std::unique_lock guard(mutex_);
    wake_.wait(guard, [this] { return closing_ || !queue_.empty(); });
    wake_.wait_for(guard, batchingDelay, [this] { return closing_ || awaited_; });
    awaited_ = false;
    return std::exchange(queue_, {});
}

void Storage::serve(Database& database) {
    for (std::vector<Entry> batch = nextBatch(); !batch.empty(); batch = nextBatch()) {
        database.execute("BEGIN");
        const bool awaited = std::ranges::any_of(batch, [](const Entry& entry) { return bool(entry.committed); });
        for (Entry& entry : batch) {
            entry.work(database);
            // A request that woke on this core would otherwise wait out the batch, for milliseconds.
            if (!awaited)
                QThread::yieldCurrentThread();
        }
        const bool committed = database.execute("COMMIT");
        if (!committed)
            database.execute("ROLLBACK");
        const bool replaced = database.replaceIfDamaged();
        if (replaced)
            emit databaseReplaced();
        const std::optional<std::string> failure = database.takeFailure();
        if (failure && database.isWritable()) {
            emit failed(
                toQString(Text::tr("Records are not being saved: %1. Requests still work. Check the free space and the "
                                   "permissions of %2.")
                              .arg(*failure, folder_)));
        }
        Result<void> saved;
        if (!committed || replaced)
            saved = std::unexpected(notSavedError(failure.value_or(Text::tr("it was damaged"))));
        for (const Entry& entry : batch) {
            if (entry.committed)
                entry.committed(saved);
        }
        batch.clear();
    }
}

} // namespace fusion
