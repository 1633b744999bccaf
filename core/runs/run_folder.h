#pragma once

#include "core/runs/run.h"

#include <QString>

// A run on disk: ROOT/YYYY-MM-DD/ID/ with metadata.json and a Markdown file for each text.
namespace fusion {

/// Such as 20300615-120000-123-9f2c41d0. Ids sort by time, and name their day's folder.
std::string newRunId(WallTime time);

/// Empty for anything that is not a run id, so that no id leads out of the root.
QString runFolderPath(const QString& root, std::string_view id);

/// Writes metadata.json last and in one step, so a folder that says "succeeded" is whole.
/// The caller has masked both. An empty request body leaves request.json as it is.
Result<void> writeRunFolder(const QString& root, const Run& run, std::string_view requestBody);

Result<Run> readRunFolder(const QString& root, std::string_view id);
/// Without its texts and its tables of scores, which are most of a record.
Result<Run> readRunOutline(const QString& root, std::string_view id);
Result<std::string> readRequestBody(const QString& root, std::string_view id);

} // namespace fusion
