#pragma once

#include "core/gateway/folder_watch.h"
#include "core/storage/backup_schedule.h"

#include <map>

namespace fusion {

/// Looks after the data folder: has its database backed up, makes it whole again if it is deleted, and words what
/// went wrong. The gateway owns it, on the gateway's thread.
class DataKeeper : public QObject {
    Q_OBJECT

public:
    /// A command's gateway is gone too soon to watch the folder.
    DataKeeper(Storage& storage, Clock& clock, bool transient);

    BackupSchedule& backups() { return backups_; }
    std::vector<std::string> problems() const;

signals:
    void problemsChanged();
    /// The lock and the database are in place, and the other files may need writing again.
    /// `retaken` if the folder was out of our hands meanwhile.
    void folderChecked(bool retaken);

private:
    enum class Concern { Folder, Database, Writing, Backup };

    void note(Concern concern, std::optional<std::string> message);
    void noteRepair();
    void checkFolder();

    Storage& storage_;
    Clock& clock_;
    std::map<Concern, std::string> problems_;
    Alarm writingRecovered_;
    BackupSchedule backups_;
    std::optional<FolderWatch> watch_;
};

} // namespace fusion
