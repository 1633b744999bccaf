#pragma once

#include "core/chat/error.h"

#include <QString>

#include <string>
#include <string_view>

// Files and folders that only the user can read.
namespace fusion {

/// Creates the folder and its parents. One that exists keeps its permissions.
Result<void> makePrivateFolder(const QString& path);

/// Replaces the file in one step, so that a crash leaves the old content or the new.
Result<void> writePrivateFile(const QString& path, std::string_view content);

/// The same without waiting for the disk, for the many small files of runs. Only a power cut can lose it.
Result<void> writeRecordFile(const QString& path, std::string_view content);

/// The same, but a new file is written in place. That is quicker, and a crash can leave half of it.
Result<void> addRecordFile(const QString& path, std::string_view content);

Result<std::string> readFile(const QString& path);

} // namespace fusion
