#include "core/agents/store/documents.h"

#include "core/agents/contract/item.h"
#include "core/agents/knowledge/chunking.h"
#include "core/agents/store/agents.h"
#include "core/agents/store/files.h"
#include "core/agents/store/passages.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QRegularExpression>

namespace fusion {
namespace {

template <typename... Values>
std::vector<AgentDocument> documentsWhere(const Transaction& store, const std::string& condition,
                                          const Values&... values) {
    std::vector<AgentDocument> documents;
    const auto add = [&](const Row& row) {
        documents.push_back(
            {row.text(0), row.text(1), row.text(2), row.text(3), row.integer(4), row.integer(5), timeAt(row, 6)});
    };
    store.database.forEach(
        "SELECT id, filename, media_type, sha256, size, passages, created_at FROM agent_documents WHERE " + condition,
        add, values...);
    return documents;
}

} // namespace

std::string documentName(std::string_view given) {
    constexpr std::size_t longestPath = 1000;
    static const QRegularExpression absolute(R"(^(/|[A-Za-z]:/))");
    const QString path =
        toQString(lastBytes(given, longestPath)).normalized(QString::NormalizationForm_C).replace('\\', '/');
    std::vector<std::string> parts;
    for (const QString& part : path.split('/')) {
        if (std::string plain = plainFilename(part.toStdString(), part == ".." ? ".." : ""); !plain.empty())
            parts.push_back(std::move(plain));
    }
    if (parts.empty() || parts.back() == "..")
        return {};
    return path.contains(absolute) ? parts.back() : joined(parts, "/");
}

Result<PreparedDocument> prepareDocument(const std::string& name, const QByteArray& bytes) {
    const auto text = readDocumentText(bytes);
    if (!text)
        return unprocessable(name, text.error());
    std::vector<Passage> passages = cutIntoPassages(*text, name);
    if (passages.empty())
        return unprocessable(name, Text::tr("must not be empty."));
    return PreparedDocument{.document = {.id = "doc_" + randomHex(24),
                                         .filename = name,
                                         .mediaType = documentMediaType(bytes).value_or(""),
                                         .sha256 = sha256Of(QByteArrayView(bytes)),
                                         .size = bytes.size(),
                                         .passages = std::ssize(passages),
                                         .warning = text->warning.empty() ? "" : name + ": " + text->warning},
                            .passages = std::move(passages)};
}

Result<AgentDocument> storeDocument(const Transaction& store, const std::string& agentId, const AgentDocument& document,
                                    std::int64_t firstPassage) {
    return findAgent(store, agentId).transform([&](const Agent&) {
        AgentDocument stored = document;
        stored.createdAt = store.now;
        if (const std::optional<AgentDocument> old = documentNamed(store, agentId, document.filename)) {
            stored.createdAt = old->id == document.id ? old->createdAt : store.now;
            removeDocument(store, *old);
        }
        store.database.execute("INSERT INTO agent_documents VALUES (?, ?, ?, ?, ?, ?, ?, ?)", stored.id, agentId,
                               stored.filename, stored.mediaType, stored.sha256, stored.size, stored.passages,
                               stored.createdAt);
        publishPassages(store, firstPassage);
        return stored;
    });
}

std::vector<AgentDocument> documentsOf(const Transaction& store, const std::string& agentId, Paging paging) {
    return documentsWhere(store, "agent_id = ? ORDER BY filename LIMIT ? OFFSET ?", agentId, paging.limit,
                          paging.offset);
}

std::optional<AgentDocument> documentNamed(const Transaction& store, const std::string& agentId,
                                           const std::string& name) {
    const std::vector<AgentDocument> found = documentsWhere(store, "agent_id = ? AND filename = ?", agentId, name);
    return found.empty() ? std::nullopt : std::optional(found.front());
}

std::int64_t documentCount(const Transaction& store, const std::string& agentId) {
    return store.database.integer("SELECT count(*) FROM agent_documents WHERE agent_id = ?", agentId);
}

Result<std::vector<AgentDocument>> listDocuments(const Transaction& store, const std::string& agentId, Paging paging) {
    return findAgent(store, agentId).transform([&](const Agent&) { return documentsOf(store, agentId, paging); });
}

void removeDocument(const Transaction& store, const AgentDocument& document) {
    loosenPassages(store, document.id);
    forgetStaleness(store, document.id);
    store.database.execute("DELETE FROM agent_documents WHERE id = ?", document.id);
    releaseStoredFile(store, document.sha256);
}

Result<AgentDocument> deleteDocument(const Transaction& store, const std::string& agentId, const std::string& id) {
    const std::vector<AgentDocument> found = documentsWhere(store, "id = ? AND agent_id = ?", id, agentId);
    if (found.empty())
        return notFound(Text::tr("This agent has no document “%1”.").arg(firstBytes(id, 200)));
    removeDocument(store, found.front());
    return found.front();
}

std::optional<StaleDocument> nextStaleDocument(const Transaction& store) {
    const std::vector<AgentDocument> found = documentsWhere(store, "id IN stale_documents LIMIT 1");
    if (found.empty() || !store.database.isWritable())
        return std::nullopt;
    return StaleDocument{
        store.database.text("SELECT agent_id FROM agent_documents WHERE id = ?", found[0].id).value_or(""), found[0]};
}

bool isStale(const Transaction& store, const std::string& documentId) {
    return store.database.integer("SELECT count(*) FROM stale_documents WHERE id = ?", documentId) != 0;
}

void forgetStaleness(const Transaction& store, const std::string& documentId) {
    store.database.execute("DELETE FROM stale_documents WHERE id = ?", documentId);
}

void mendDocuments(const Transaction& store) {
    Database& database = store.database;
    // A loose range that came from a backup may hold a document's passages by now, which are then cut again below.
    giveUpReservedPassages(store);
    while (sweepPassages(store)) {
    }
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
        auto prepared = readStoredFile(store.filesFolder, sha256).and_then(std::bind_front(prepareDocument, filename));
        if (!prepared)
            continue;
        database.execute(
            "DELETE FROM agent_passage_terms WHERE rowid IN (SELECT id FROM agent_passages WHERE document_id = ?)", id);
        database.execute("DELETE FROM agent_passages WHERE document_id = ?", id);
        database.execute("UPDATE agent_documents SET passages = ? WHERE id = ?", prepared->document.passages, id);
        const std::int64_t first = reservePassages(store, agentId, prepared->document.passages);
        insertPassages(store, first, id, prepared->passages);
        publishPassages(store, first);
    }
}

} // namespace fusion
