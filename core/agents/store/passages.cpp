#include "core/agents/store/passages.h"

#include "core/agents/store/agents.h"

namespace fusion {

PassageRange passageRange(const Transaction& store, const std::string& agentId) {
    const std::int64_t number = agentNumber(store, agentId);
    return {number << 32, ((number + 1) << 32) - 1};
}

std::string isNotLoose(std::string_view id) {
    return std::format(
        "{0} > coalesce((SELECT last_id FROM loose_passages WHERE first_id <= {0} ORDER BY first_id DESC LIMIT 1), 0)",
        id);
}

std::int64_t reservePassages(const Transaction& store, const std::string& agentId, std::int64_t count) {
    Database& database = store.database;
    const auto [lowest, highest] = passageRange(store, agentId);
    const std::int64_t taken = std::max(
        {lowest, database.integer("SELECT max(id) FROM agent_passages WHERE id BETWEEN ? AND ?", lowest, highest),
         database.integer(
             "SELECT last_id FROM loose_passages WHERE first_id BETWEEN ? AND ? ORDER BY first_id DESC LIMIT 1", lowest,
             highest)});
    database.execute("INSERT INTO loose_passages VALUES (?, ?, 1)", taken + 1, taken + count);
    return taken + 1;
}

bool isReserved(const Transaction& store, std::int64_t first) {
    return store.database.integer("SELECT reserved FROM loose_passages WHERE first_id = ?", first) != 0;
}

void insertPassages(const Transaction& store, std::int64_t id, const std::string& documentId,
                    std::span<const Passage> passages) {
    for (const Passage& passage : passages) {
        store.database.execute("INSERT INTO agent_passages VALUES (?, ?, ?, ?, ?)", id, documentId, passage.page,
                               passage.line, passage.text);
        store.database.execute("INSERT INTO agent_passage_terms (rowid, terms) VALUES (?, ?)", id++, passage.terms);
    }
}

void publishPassages(const Transaction& store, std::int64_t first) {
    store.database.execute("DELETE FROM loose_passages WHERE first_id = ?", first);
}

void giveUpPassages(const Transaction& store, std::int64_t first) {
    store.database.execute("UPDATE loose_passages SET reserved = 0 WHERE first_id = ?", first);
}

void giveUpReservedPassages(const Transaction& store) {
    if (store.database.isWritable())
        store.database.execute("UPDATE loose_passages SET reserved = 0 WHERE reserved");
}

void loosenPassages(const Transaction& store, const std::string& documentId) {
    const std::string ids = "SELECT id FROM agent_passages WHERE document_id = ? AND " + isNotLoose("id");
    if (const std::int64_t first = store.database.integer(ids + " ORDER BY id LIMIT 1", documentId)) {
        store.database.execute("INSERT INTO loose_passages VALUES (?, ?, 0)", first,
                               store.database.integer(ids + " ORDER BY id DESC LIMIT 1", documentId));
    }
}

bool sweepPassages(const Transaction& store) {
    Database& database = store.database;
    PassageRange loose;
    database.forEach("SELECT first_id, last_id FROM loose_passages WHERE NOT reserved LIMIT 1",
                     [&](const Row& row) { loose = {row.integer(0), row.integer(1)}; });
    if (loose.first == 0)
        return false;
    const std::int64_t end = std::min(loose.first + static_cast<std::int64_t>(passagesInAJob), loose.last + 1);
    for (std::int64_t id = loose.first; id < end; ++id) {
        database.execute("DELETE FROM agent_passage_terms WHERE rowid = ?", id);
        database.execute("DELETE FROM agent_passages WHERE id = ?", id);
    }
    if (end > loose.last)
        return database.execute("DELETE FROM loose_passages WHERE first_id = ?", loose.first);
    return database.execute("UPDATE loose_passages SET first_id = ? WHERE first_id = ?", end, loose.first);
}

} // namespace fusion
