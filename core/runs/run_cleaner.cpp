#include "core/runs/run_cleaner.h"

#include "core/runs/run_history.h"
#include "core/runs/run_index.h"
#include "core/storage/storage.h"
#include "core/time/calendar.h"

#include <QtConcurrentRun>

namespace fusion {
namespace {

std::vector<std::string> onlyInFirst(const std::vector<std::string>& first, const std::vector<std::string>& second) {
    std::vector<std::string> ids;
    std::ranges::set_difference(first, second, std::back_inserter(ids));
    return ids;
}

void dropFromIndex(Storage& storage, std::vector<std::string> ids) {
    storage.post([ids = std::move(ids)](Database& database) {
        for (const std::string& id : ids)
            removeFromIndex(database, id);
    });
}

void addSavedRuns(Storage& storage, const QString& root, const std::vector<std::string>& ids,
                  const std::atomic<bool>& stop) {
    for (const std::string& id : ids) {
        if (stop)
            return;
        // One at a time, so that a long rebuild neither fills memory nor holds up the records of live runs.
        const auto adopt = [&](Database& database) {
            // A run that began during the clean-up has indexed itself.
            return database.text("SELECT id FROM runs WHERE id = ? AND outline IS NOT NULL", id) ||
                   indexSavedRun(database, root, id);
        };
        storage.query(adopt).waitForFinished();
    }
}

} // namespace

RunCleaner::~RunCleaner() {
    closing_ = true;
    cleaning_.waitForFinished();
}

void RunCleaner::setPolicy(Policy policy) {
    if (policy_ == policy)
        return;
    policy_ = std::move(policy);
    cleanUp();
}

void RunCleaner::countSavedRun(std::int64_t bytes) {
    constexpr int looksPerLimit = 20;
    bytesSinceCleanUp_ += bytes;
    // A look reads every run's folder, so it waits until half the room is used. The sizes here are only estimates.
    if (policy_ && policy_->mayDelete && bytesSinceCleanUp_ > std::max(policy_->maxBytes / looksPerLimit, room_ / 2))
        cleanUp();
}

void RunCleaner::cleanUp() {
    using namespace std::chrono_literals;
    if (!policy_)
        return;
    if (cleaning_.isRunning()) {
        nextCleanUp_ = clock_.after(1s, [this] { cleanUp(); });
        return;
    }
    nextCleanUp_ = clock_.after(24h, [this] { cleanUp(); });
    bytesSinceCleanUp_ = 0;
    room_ = 0;
    std::optional<Retention> retention;
    if (policy_->mayDelete)
        retention = {toDateTime(clock_.now()).date().addDays(-policy_->retentionDays), policy_->maxBytes};
    cleaning_ = QtConcurrent::run([this, retention, root = policy_->root] {
        const std::vector<std::string> indexed = storage_.query(indexedRunIds).result();
        const auto onDisk = cleanUpRuns(root, retention, closing_);
        const std::vector<std::string> outdated = storage_.query(runIdsWithoutOutline).result();
        if (onDisk && retention)
            room_ = retention->maxBytes - onDisk->bytesBefore;
        if (!onDisk || (onDisk->ids == indexed && outdated.empty()))
            return;
        if (retention)
            dropFromIndex(storage_, onlyInFirst(indexed, onDisk->ids));
        addSavedRuns(storage_, root, onlyInFirst(onDisk->ids, indexed), closing_);
        addSavedRuns(storage_, root, outdated, closing_);
        QMetaObject::invokeMethod(this, &RunCleaner::cleanedUp, Qt::QueuedConnection);
    });
}

} // namespace fusion
