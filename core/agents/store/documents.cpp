#include "core/agents/store/documents.h"

#include "core/agents/contract/item.h"
#include "core/agents/knowledge/chunking.h"
#include "core/agents/knowledge/search_terms.h"
#include "core/agents/store/agents.h"
#include "core/agents/store/files.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <ranges>

namespace fusion {
namespace {

/// The ids that an agent's passages may have.
struct PassageRange {
    std::int64_t first = 0;
    std::int64_t last = 0;
};

PassageRange passageRange(const Transaction& store, const std::string& agentId) {
    const std::int64_t number = agentNumber(store, agentId);
    return {number << 32, ((number + 1) << 32) - 1};
}

/// Ranking costs time for each passage that matches, and a common word matches nearly all of them while it adds
/// little to their scores. So in a large collection only the rarer words of a query are searched for.
std::vector<std::string> rarestPhrases(const Transaction& store, std::string_view query, PassageRange range) {
    constexpr std::int64_t mostMatches = 3000;
    constexpr std::size_t mostPhrases = 48;
    constexpr std::size_t mostCommonPhrases = 3;
    std::vector<std::string> candidates = queryPhrases(query);
    // Counting takes time too, and a long query has rare words to spare.
    const std::int64_t common = candidates.size() > mostPhrases ? mostMatches / 10 : mostMatches;
    std::vector<std::pair<std::int64_t, std::string>> counted;
    for (std::string& phrase : candidates) {
        if (const std::int64_t matches =
                store.database.integer("SELECT count(*) FROM (SELECT 1 FROM agent_passage_terms WHERE terms MATCH ? "
                                       "AND rowid BETWEEN ? AND ? LIMIT ?)",
                                       phrase, range.first, range.last, common + 1))
            counted.emplace_back(matches, std::move(phrase));
    }
    // Of words that are all common, the longer ones say more.
    std::ranges::stable_sort(counted, {},
                             [](const auto& each) { return std::pair(each.first, -std::ssize(each.second)); });
    const bool allCommon = !counted.empty() && counted.front().first > common;
    std::vector<std::string> phrases;
    for (std::int64_t total = 0; auto& [matches, phrase] : counted) {
        total += matches;
        const bool fits = matches <= common && total <= mostMatches && phrases.size() < mostPhrases;
        if (allCommon ? phrases.size() < mostCommonPhrases : fits)
            phrases.push_back(std::move(phrase));
    }
    return phrases;
}

void insertPassages(const Transaction& store, const std::string& agentId, const std::string& documentId,
                    const PreparedDocument& prepared) {
    Database& database = store.database;
    const PassageRange range = passageRange(store, agentId);
    std::int64_t id =
        std::max(range.first, database.integer("SELECT max(id) FROM agent_passages WHERE id BETWEEN ? AND ?",
                                               range.first, range.last));
    for (const auto& [passage, terms] : std::views::zip(prepared.passages, prepared.terms)) {
        database.execute("INSERT INTO agent_passages VALUES (?, ?, ?, ?, ?)", ++id, documentId, passage.page,
                         passage.line, passage.text);
        database.execute("INSERT INTO agent_passage_terms (rowid, terms) VALUES (?, ?)", id, terms);
    }
}

void removePassages(const Transaction& store, const std::string& documentId) {
    store.database.execute(
        "DELETE FROM agent_passage_terms WHERE rowid IN (SELECT id FROM agent_passages WHERE document_id = ?)",
        documentId);
    store.database.execute("DELETE FROM agent_passages WHERE document_id = ?", documentId);
}

} // namespace

Result<PreparedDocument> prepareDocument(const std::string& filename, const QByteArray& bytes) {
    const std::string name = plainFilename(filename, {});
    if (name.empty())
        return unprocessable("filename", Text::tr("is required."));
    const auto text = readDocumentText(bytes);
    if (!text)
        return unprocessable(name, text.error());
    const std::string note = text->warning;
    PreparedDocument prepared{.document = {.id = "doc_" + randomHex(24),
                                           .filename = name,
                                           .mediaType = text->paged ? "application/pdf" : "text/plain",
                                           .sha256 = sha256Of(QByteArrayView(bytes)),
                                           .size = bytes.size(),
                                           .warning = note.empty() ? note : name + ": " + note},
                              .bytes = bytes,
                              .passages = cutIntoPassages(*text)};
    prepared.document.passages = std::ssize(prepared.passages);
    for (const Passage& passage : prepared.passages)
        prepared.terms.push_back(indexedTerms(passage.heading) + indexedTerms(passage.text));
    return prepared;
}

Result<AgentDocument> storeDocument(const Transaction& store, const std::string& agentId,
                                    const PreparedDocument& prepared) {
    AgentDocument document = prepared.document;
    document.createdAt = store.now;
    if (const Result<void> saved = findAgent(store, agentId).and_then([&](const Agent&) {
            return saveStoredFile(store, document.sha256, prepared.bytes);
        });
        !saved)
        return std::unexpected(saved.error());
    for (AgentDocument& old : documentsOf(store, agentId)) {
        if (old.filename == document.filename && old.sha256 == document.sha256) {
            old.warning = document.warning;
            return old;
        }
        if (old.filename == document.filename)
            removeDocument(store, old);
    }
    store.database.execute("INSERT INTO agent_documents VALUES (?, ?, ?, ?, ?, ?, ?, ?)", document.id, agentId,
                           document.filename, document.mediaType, document.sha256, document.size, document.passages,
                           store.now);
    insertPassages(store, agentId, document.id, prepared);
    return document;
}

std::vector<AgentDocument> documentsOf(const Transaction& store, const std::string& agentId, Paging paging) {
    std::vector<AgentDocument> documents;
    const auto add = [&](const Row& row) {
        documents.push_back(
            {row.text(0), row.text(1), row.text(2), row.text(3), row.integer(4), row.integer(5), timeAt(row, 6)});
    };
    store.database.forEach("SELECT id, filename, media_type, sha256, size, passages, created_at FROM agent_documents "
                           "WHERE agent_id = ? ORDER BY filename LIMIT ? OFFSET ?",
                           add, agentId, paging.limit, paging.offset);
    return documents;
}

Result<std::vector<AgentDocument>> listDocuments(const Transaction& store, const std::string& agentId, Paging paging) {
    return findAgent(store, agentId).transform([&](const Agent&) { return documentsOf(store, agentId, paging); });
}

void removeDocument(const Transaction& store, const AgentDocument& document) {
    removePassages(store, document.id);
    store.database.execute("DELETE FROM agent_documents WHERE id = ?", document.id);
    releaseStoredFile(store, document.sha256);
}

Result<AgentDocument> deleteDocument(const Transaction& store, const std::string& agentId, const std::string& id) {
    const std::vector<AgentDocument> documents = documentsOf(store, agentId);
    const auto found = std::ranges::find(documents, id, &AgentDocument::id);
    if (found == documents.end())
        return notFound(Text::tr("This agent has no document “%1”.").arg(firstBytes(id, 200)));
    removeDocument(store, *found);
    return *found;
}

void mendDocuments(const Transaction& store) {
    Database& database = store.database;
    // A new agent may get the number of a lost one, and must not find its passages.
    database.execute("DELETE FROM agent_passages WHERE document_id NOT IN (SELECT d.id FROM agent_documents d JOIN "
                     "agents a ON a.id = d.agent_id)");
    database.execute("DELETE FROM agent_passage_terms WHERE rowid NOT IN (SELECT id FROM agent_passages)");
    std::vector<std::array<std::string, 4>> incomplete;
    database.forEach(
        "SELECT d.id, agent_id, filename, sha256 FROM agent_documents d JOIN agents a ON a.id = agent_id "
        "WHERE passages <> (SELECT count(*) FROM agent_passages p CROSS JOIN agent_passage_terms t ON "
        "t.rowid = p.id WHERE document_id = d.id)",
        [&](const Row& row) { incomplete.push_back({row.text(0), row.text(1), row.text(2), row.text(3)}); });
    for (const auto& [id, agentId, filename, sha256] : incomplete) {
        if (const auto prepared = readStoredFile(store, sha256).and_then(std::bind_front(prepareDocument, filename))) {
            removePassages(store, id);
            insertPassages(store, agentId, id, *prepared);
        }
    }
}

std::vector<Passage> searchPassages(const Transaction& store, const std::string& agentId, std::string_view query,
                                    int count) {
    const PassageRange range = passageRange(store, agentId);
    const std::vector<std::string> phrases = rarestPhrases(store, query, range);
    std::vector<Passage> passages;
    const auto add = [&](const Row& row) {
        passages.push_back({row.text(0), row.text(1), static_cast<int>(row.integer(2)),
                            static_cast<int>(row.integer(3)), row.text(4)});
    };
    if (!phrases.empty()) {
        store.database.forEach(
            "SELECT d.id, filename, page, line, text FROM (SELECT rowid AS id, bm25(agent_passage_terms) AS score FROM "
            "agent_passage_terms WHERE terms MATCH ? AND rowid BETWEEN ? AND ? ORDER BY score, id LIMIT ?) best "
            "CROSS JOIN agent_passages p ON p.id = best.id CROSS JOIN agent_documents d ON d.id = document_id "
            "ORDER BY score, best.id",
            add, joined(phrases, " OR "), range.first, range.last, count);
    }
    return passages;
}

} // namespace fusion
