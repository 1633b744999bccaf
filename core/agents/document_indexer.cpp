#include "core/agents/document_indexer.h"

#include "core/agents/agent_pool.h"
#include "core/agents/store/agents.h"
#include "core/agents/store/passages.h"
#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {

DocumentIndexer::DocumentIndexer(AgentStore& store) : store_(store) {
    store_.post(giveUpReservedPassages);
    renewNext();
}

QFuture<Result<AgentDocument>> DocumentIndexer::add(const std::string& agentId, const std::string& filename,
                                                    const QByteArray& bytes) {
    using Held = std::optional<AgentDocument>;
    const std::string name = documentName(filename);
    const auto findHeld = [agentId, name](const Transaction& store) -> Result<Held> {
        if (name.empty())
            return unprocessable("filename", Text::tr("is required."));
        return findAgent(store, agentId).transform([&](const Agent&) { return documentNamed(store, agentId, name); });
    };
    // It gives no job for a document that has not changed.
    const auto read = [agentId, name, bytes, folder = store_.filesFolder()](const Held& held) -> Result<Job> {
        if (held && held->sha256 == sha256Of(QByteArrayView(bytes)) && readStoredFile(folder, held->sha256))
            return nullptr;
        return prepareDocument(name, bytes).and_then([&](PreparedDocument prepared) {
            return stageFile(folder, prepared.document.sha256, bytes).transform([&](const StagedFile& file) {
                return std::make_shared<Indexing>(agentId, std::move(prepared), StagedFiles{file});
            });
        });
    };
    return andThen(store_.query(findHeld), this, [this, read](const Held& held) {
        return andThen(inAgentPool(read, held), this, [this, held](const Job& job) {
            return job ? enqueue(job)
                       : QtFuture::makeReadyValueFuture(Result<AgentDocument>(held.value_or(AgentDocument())));
        });
    });
}

QFuture<Result<AgentDocument>> DocumentIndexer::enqueue(const Job& job) {
    job->promise.start();
    queue_.push_back(job);
    if (queue_.size() == 1)
        storeNext();
    return job->promise.future();
}

void DocumentIndexer::storeNext() {
    const auto storeSome = [job = queue_.front()](const Transaction& store) -> Result<std::optional<AgentDocument>> {
        const AgentDocument& document = job->prepared.document;
        if (job->stored == 0)
            job->firstPassage = reservePassages(store, job->agentId, document.passages);
        if (!isReserved(store, job->firstPassage) || (job->files.empty() && !isStale(store, document.id)))
            return conflict(
                Text::tr("The database changed while %1 was indexed. Add it again.").arg(document.filename));
        const auto rest = std::span(job->prepared.passages).subspan(job->stored);
        const auto some = rest.first(std::min(rest.size(), passagesInAJob));
        insertPassages(store, job->firstPassage + static_cast<std::int64_t>(job->stored), document.id, some);
        job->stored += some.size();
        if (some.size() < rest.size())
            return std::nullopt;
        return storeDocument(store, job->agentId, document, job->firstPassage).and_then([&](AgentDocument stored) {
            return keepFiles(store, job->files).transform([&] { return std::optional(std::move(stored)); });
        });
    };
    store_.query(storeSome).then(this, [this](const Result<std::optional<AgentDocument>>& outcome) {
        const Job job = std::move(queue_.front());
        queue_.pop_front();
        if (outcome && !*outcome)
            queue_.push_back(job);
        if (!outcome)
            store_.post(giveUpPassages, job->firstPassage);
        if (!queue_.empty())
            storeNext();
        if (outcome && !*outcome)
            return;
        store_.sweep();
        if (outcome)
            emit store_.changed();
        job->promise.addResult(outcome.transform([](const auto& stored) { return stored.value_or(AgentDocument()); }));
        job->promise.finish();
    });
}

void DocumentIndexer::renewNext() {
    const auto findStale = [](const Transaction& store) {
        return Result<std::optional<StaleDocument>>(nextStaleDocument(store));
    };
    const auto read = [folder = store_.filesFolder()](const StaleDocument& stale) {
        return readStoredFile(folder, stale.document.sha256)
            .and_then(std::bind_front(prepareDocument, stale.document.filename))
            .transform([&](PreparedDocument prepared) {
                prepared.document.id = stale.document.id;
                return std::make_shared<Indexing>(stale.agentId, std::move(prepared));
            });
    };
    store_.query(findStale).then(this, [this, read](const Result<std::optional<StaleDocument>>& found) {
        const std::optional<StaleDocument> stale = found.value_or(std::nullopt);
        if (!stale)
            return;
        // One that cannot be read again keeps the passages that it has.
        const auto settle = [id = stale->document.id](const Transaction& store) {
            forgetStaleness(store, id);
            return Result<void>();
        };
        andThen(inAgentPool(read, *stale), this, [this](const Job& job) {
            return enqueue(job);
        }).then(this, [this, settle](const Result<AgentDocument>&) {
            store_.query(settle).then(this, [this](const Result<void>& settled) {
                if (settled)
                    renewNext();
            });
        });
    });
}

} // namespace fusion
