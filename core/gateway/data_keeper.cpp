#include "core/gateway/data_keeper.h"

#include "core/storage/storage.h"
#include "core/text/text.h"

#include <ranges>

namespace fusion {

DataKeeper::DataKeeper(Storage& storage, Clock& clock, bool transient)
    : storage_(storage), clock_(clock), backups_(storage, clock) {
    connect(&storage, &Storage::failed, this, [this](const QString& message) {
        note(Concern::Writing, message.toStdString());
        writingRecovered_ = clock_.after(std::chrono::minutes(10), [this] { note(Concern::Writing, {}); });
    });
    connect(&storage, &Storage::databaseRepaired, this, [this] {
        noteRepair();
        backups_.backUpWithin(BackupSchedule::soon);
    });
    connect(&storage, &Storage::folderRemade, this, [this](bool retaken) {
        note(Concern::Folder,
             Text::tr("Files in %1 were deleted while the gateway ran. Its keys and its database, with "
                      "the agents, were written again. Saved runs and uploaded files cannot be.")
                 .arg(storage_.folder()));
        backups_.backUpWithin(BackupSchedule::soon);
        emit folderChecked(retaken);
        if (watch_)
            watch_->lookAgain();
    });
    connect(&backups_, &BackupSchedule::finished, this, [this](const Result<void>& outcome) {
        if (outcome)
            return note(Concern::Backup, {});
        note(Concern::Backup, Text::tr("The database is not being backed up. %1").arg(outcome.error().message));
        backups_.backUpWithin(BackupSchedule::later);
    });

    if (!storage.query([](Database& database) { return database.isWritable(); }).result()) {
        note(Concern::Database,
             Text::tr("Records are not being saved, because nothing can be written to %1. Requests still work. "
                      "Check the free space and the permissions, and then restart.")
                 .arg(storage.folder()));
        return;
    }
    noteRepair();
    if (!transient) {
        // The process before this one may have been killed before its last backup.
        backups_.backUpWithin(BackupSchedule::soon);
        watch_.emplace(storage.folder(), clock, [this] { checkFolder(); });
    }
}

std::vector<std::string> DataKeeper::problems() const {
    const auto messages = problems_ | std::views::values;
    return {messages.begin(), messages.end()};
}

void DataKeeper::note(Concern concern, std::optional<std::string> message) {
    const auto before = problems_;
    if (message)
        problems_[concern] = std::move(*message);
    else
        problems_.erase(concern);
    if (problems_ != before)
        emit problemsChanged();
}

void DataKeeper::noteRepair() {
    const std::optional<DatabaseRepair> repair = storage_.lastRepair();
    if (!repair)
        return;
    const std::string cause =
        repair->setAside.isEmpty()
            ? std::string(Text::tr("The database was missing or empty."))
            : Text::tr("The database was damaged, and was set aside as %1.").arg(repair->setAside);
    const std::string outcome =
        repair->complete
            ? Text::tr("It was rebuilt from what could be read and from the newest backup.")
            : Text::tr("What could be read was kept, but no backup had the rest. Check your agents and your spending.");
    note(Concern::Database, cause + ' ' + outcome);
}

void DataKeeper::checkFolder() {
    storage_.makeWhole().then(this, [this](const Result<void>& whole) {
        if (whole)
            return emit folderChecked(false);
        note(Concern::Folder, Text::tr("The data folder was deleted, and cannot be made again yet. Until it is, agents "
                                       "and spending last only as long as this gateway runs. %1")
                                  .arg(whole.error().message));
        watch_->lookAgain();
    });
}

} // namespace fusion
