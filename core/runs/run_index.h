#pragma once

#include "core/runs/run_summary.h"

// The table that lists and searches runs. The run folders are the truth, and it can be rebuilt from them.
namespace fusion {

class Database;

struct IndexEntry {
    RunSummary summary;
    std::string searchText;
};

/// Of a masked run, since it shortens the texts.
IndexEntry indexEntry(const Run& run);
void addToIndex(Database& database, const IndexEntry& entry);
void removeFromIndex(Database& database, const std::string& id);

std::vector<std::string> indexedRunIds(Database& database);
std::vector<std::string> unfinishedRunIds(Database& database);
/// The runs that an earlier release indexed, newest first.
std::vector<std::string> runIdsWithoutOutline(Database& database);
std::vector<TurnSummary> findTurns(Database& database, const RunQuery& query);
std::vector<RunSummary> findSteps(Database& database, const std::string& turnId);
ReviewCount countReviews(Database& database, WallTime since);

} // namespace fusion
