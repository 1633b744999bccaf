#include "core/storage/storage.h"

#include "core/storage/private_files.h"
#include "core/text/text.h"

#include <QCoreApplication>
#include <QDir>
#include <QSqlDatabase>

#include <future>

namespace fusion {
namespace {

/// How long a job that nobody waits for may wait for others to share its transaction.
constexpr std::chrono::milliseconds batchingDelay{10};

QString lockPath(const QString& folder) {
    return folder + "/gateway.lock";
}

} // namespace

Storage::Storage(const QString& folder)
    : folder_(QDir(folder).absolutePath()), lock_(std::make_unique<QLockFile>(lockPath(folder_))) {
    lock_->setStaleLockTime(0);
    connect(this, &Storage::databaseRepaired, this, &Storage::databaseReplaced, Qt::DirectConnection);
    connect(this, &Storage::folderRemade, this, &Storage::databaseReplaced, Qt::DirectConnection);
}

Result<void> Storage::takeLock() {
    if (const auto made = makePrivateFolder(folder_); !made)
        return made;
    // Unlocking deletes the file of that name, whoever made it.
    if (lock_->isLocked() && !owner(folder_))
        lock_->unlock();
    if (!lock_->isLocked() && (lock_->tryLock() || lock_->error() != QLockFile::LockFailedError))
        return {};
    qint64 process = 0;
    lock_->getLockInfo(&process, nullptr, nullptr);
    return std::unexpected(Error{
        ErrorKind::Storage, 500,
        Text::tr("Another Fusion Gateway (process %1) is using %2. Quit it, or choose another folder with --data-dir.")
            .arg(process, folder_),
        true});
}

bool Storage::hasLock() const {
    qint64 process = 0;
    return lock_->isLocked() && lock_->getLockInfo(&process, nullptr, nullptr) &&
           process == QCoreApplication::applicationPid();
}

Result<std::unique_ptr<Storage>> Storage::open(const QString& folder) {
    if (!QSqlDatabase::isDriverAvailable("QSQLITE")) {
        return std::unexpected(
            storageError(Text::tr("Qt's SQLite driver is missing. Install it, or install the gateway again "
                                  "with all its files.")));
    }
    std::unique_ptr<Storage> storage(new Storage(folder));
    if (const Result<void> locked = storage->takeLock(); !locked)
        return std::unexpected(locked.error());

    std::promise<Result<void>> opening;
    std::future<Result<void>> opened = opening.get_future();
    storage->thread_.reset(QThread::create([self = storage.get(), opening = std::move(opening)]() mutable {
        const auto noteRepair = [self](const DatabaseRepair& repair) {
            {
                const std::lock_guard guard(self->mutex_);
                self->lastRepair_ = repair;
            }
            emit self->databaseRepaired();
        };
        const auto file = DatabaseFile::open(self->folder_ + "/gateway.db", self->lock_->isLocked(), noteRepair);
        self->file_ = file ? file->get() : nullptr;
        opening.set_value(file.transform([](const auto&) {}));
        if (file)
            self->serve((*file)->database());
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
    // QLockFile cannot let go without deleting the file, which is another process's by now.
    if (lock_->isLocked() && !hasLock() && owner(folder_))
        std::ignore = lock_.release();
}

QFuture<Result<void>> Storage::makeWhole() {
    return query([this](Database& database) -> Result<void> {
        if (!database.isWritable())
            return {};
        if (!hasLock()) {
            if (const Result<void> locked = takeLock(); !locked)
                return locked;
            if (!lock_->isLocked())
                return std::unexpected(
                    storageError(Text::tr("Cannot write %1: %2").arg(lockPath(folder_), qt_error_string())));
            retaken_ = true;
            // Saving a run makes the folders above it, and not as private ones.
            if (!QFile::exists(folder_ + "/gateway.db"))
                QFile::setPermissions(folder_, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        }
        return file_->rewriteIfDeleted().transform([this](bool rewritten) {
            if (rewritten || retaken_)
                emit folderRemade(std::exchange(retaken_, false));
        });
    });
}

Result<void> Storage::backUp() {
    QFuture<Result<void>> whole = makeWhole();
    whole.waitForFinished();
    Result<void> outcome = whole.result();
    if (!outcome)
        return outcome;
    outcome = file_->backUp();
    if (!outcome && outcome.error().retryable && query([this](Database&) { return file_->repair(); }).result())
        return file_->backUp();
    return outcome;
}

std::optional<DatabaseRepair> Storage::lastRepair() {
    const std::lock_guard guard(mutex_);
    return lastRepair_;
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
        const std::optional<std::string> failure = database.takeFailure();
        if (failure && database.isWritable()) {
            emit failed(
                toQString(Text::tr("Records are not being saved: %1. Requests still work. Check the free space and the "
                                   "permissions of %2.")
                              .arg(*failure, folder_)));
        }
        Result<void> saved;
        if (!committed)
            saved = std::unexpected(notSavedError(failure.value_or("")));
        for (const Entry& entry : batch) {
            if (entry.committed)
                entry.committed(saved);
        }
        batch.clear();
    }
}

} // namespace fusion
