#pragma once

#include "core/agents/store/agent_store.h"

// The storage binding: a folder in which each file is named by the SHA-256 of its content, and by nothing
// that a caller chose. Its files are written and read in the agents' pool, and only renamed on the storage thread.
namespace fusion {

/// A file that is on the disk, but not yet in the store. Unless it is kept, it goes with the last copy of this value.
struct StagedFile {
    std::string sha256;
    std::shared_ptr<const QString> path;
};
using StagedFiles = std::vector<StagedFile>;

Result<StagedFile> stageFile(const QString& folder, const std::string& sha256, const QByteArray& bytes);
Result<void> keepFiles(const Transaction& store, const StagedFiles& files);
/// Deletes those that a process before this one left.
void dropStagedFiles(const Transaction& store);

/// Refuses a file whose content no longer fits its name.
Result<QByteArray> readStoredFile(const QString& folder, const std::string& sha256);

/// Notes that the file may be of no more use. It is not deleted yet, because the transaction may still fail.
void releaseStoredFile(const Transaction& store, const std::string& sha256);

/// Deletes a few of the released files to which no run and no document refers, and says whether there were any to
/// look at. It needs a transaction of its own.
bool sweepStoredFiles(const Transaction& store);

} // namespace fusion
