#pragma once

#include "core/agents/knowledge/passage.h"
#include "core/agents/store/agent_store.h"

#include <span>

// The search index. A document's passages have consecutive ids, and are written and deleted a few at a time, so that
// no job holds the storage thread for long. Meanwhile their range is "loose", and no search sees it.
namespace fusion {

constexpr std::size_t passagesInAJob = 16;

struct PassageRange {
    std::int64_t first = 0;
    std::int64_t last = 0;
};

/// The ids that an agent's passages may have.
PassageRange passageRange(const Transaction& store, const std::string& agentId);
/// SQL for whether searches see the passage with this id.
std::string isNotLoose(std::string_view id);

/// A loose range for an agent's passages to be written into. Gives its first id.
std::int64_t reservePassages(const Transaction& store, const std::string& agentId, std::int64_t count);
/// False once the range has been given up, as by a repair of the database.
bool isReserved(const Transaction& store, std::int64_t first);
void insertPassages(const Transaction& store, std::int64_t id, const std::string& documentId,
                    std::span<const Passage> passages);
/// Searches see the range from now on.
void publishPassages(const Transaction& store, std::int64_t first);
void giveUpPassages(const Transaction& store, std::int64_t first);
void giveUpReservedPassages(const Transaction& store);

/// Searches no longer see the document's passages.
void loosenPassages(const Transaction& store, const std::string& documentId);
/// Deletes a few of those that were loosened or given up, and says whether there were any.
bool sweepPassages(const Transaction& store);

} // namespace fusion
