#include "core/agents/agent_runtime.h"

#include "core/agents/store/run_items.h"
#include "core/text/text.h"

namespace fusion {
namespace {

/// The run of a signal that an execution emits once, or why it was refused.
QFuture<Result<AgentRun>> futureOf(Execution* execution, auto signal) {
    auto promise = std::make_shared<QPromise<Result<AgentRun>>>();
    promise->start();
    const auto keep = [promise](const Result<AgentRun>& run) {
        promise->addResult(run);
        promise->finish();
    };
    QObject::connect(execution, signal, execution, keep);
    QObject::connect(execution, &Execution::refused, execution,
                     [keep](const Error& reason) { keep(std::unexpected(reason)); });
    return promise->future();
}

} // namespace

AgentRuntime::AgentRuntime(Clock& clock, Storage& storage, Dispatcher& dispatcher, Upstream& upstream,
                           ModelRegistry& registry)
    : store_(storage, clock), services_{clock, store_, dispatcher, upstream, registry, channelKeeper_} {
    store_.post(interruptUnfinishedRuns);
    store_.post(dropStagedFiles);
    store_.sweep();
}

AgentRuntime::~AgentRuntime() {
    interruptAll();
    qDeleteAll(findChildren<Execution*>(Qt::FindDirectChildrenOnly));
}

void AgentRuntime::setSettings(SettingsVersion settings) {
    settings_ = std::move(settings);
    store_.setRedactor(Redactor::of(settings_));
    admitQueued();
}

QFuture<Result<AgentDocument>> AgentRuntime::addDocument(const std::string& agentId, const std::string& filename,
                                                         const QByteArray& bytes) {
    return indexer_.add(agentId, filename, bytes);
}

QFuture<Result<AgentRun>> AgentRuntime::start(AgentRunRequest request) {
    auto* execution = new Execution(services_, settings_, std::move(request), this);
    live_.push_back(execution);
    QFuture<Result<AgentRun>> accepted = futureOf(execution, &Execution::accepted);
    const auto announce = [this, execution] { emit runChanged(execution->run().agentId, execution->run().id); };
    connect(execution, &Execution::accepted, this, &AgentRuntime::admitQueued);
    connect(execution, &Execution::progressed, this, announce);
    connect(execution, &Execution::finished, this, [this, execution, announce] {
        live_.remove(execution);
        execution->deleteLater();
        announce();
        // An anonymous run may have made room for itself.
        if (execution->run().origin == CallerKind::Public)
            store_.sweep();
        admitQueued();
        emit liveRunsChanged();
    });
    emit liveRunsChanged();
    execution->start();
    return accepted;
}

void AgentRuntime::admitQueued() {
    const auto isRunning = [](const Execution* each) { return each->run().status == AgentRunStatus::Running; };
    while (std::ranges::count_if(live_, isRunning) < settings_->agents.maxConcurrentRuns) {
        const auto next = std::ranges::find_if(live_, &Execution::isQueued);
        if (next == live_.end())
            return;
        (*next)->proceed();
    }
}

Execution* AgentRuntime::find(std::string_view runId) const {
    const auto found = std::ranges::find_if(live_, [&](const Execution* each) { return each->run().id == runId; });
    return found == live_.end() ? nullptr : *found;
}

QFuture<Result<AgentRun>> AgentRuntime::whenEnded(const AgentRun& run) {
    if (Execution* execution = find(run.id))
        return futureOf(execution, &Execution::finished);
    return store_.query(findRun, Caller{.agentId = run.agentId}, run.id);
}

QFuture<Result<AgentRun>> AgentRuntime::cancel(Caller caller, std::string runId, std::string reason) {
    return store_.query(findRun, std::move(caller), std::move(runId))
        .then(this,
              [this, reason = std::move(reason)](const Result<AgentRun>& run) {
                  if (!run)
                      return QtFuture::makeReadyValueFuture(run);
                  if (Execution* execution = find(run->id))
                      execution->stop(AgentRunStatus::Cancelled, invalidRequest(reason));
                  return whenEnded(*run);
              })
        .unwrap();
}

QFuture<Result<Item>> AgentRuntime::download(Caller caller, std::string runId, std::string key, bool input) {
    return andThen(store_.query(findItem, std::move(caller), std::move(runId), std::move(key), input), this,
                   [this](Item item) { return inAgentPool(asDownload, store_.filesFolder(), std::move(item)); });
}

QFuture<Result<int>> AgentRuntime::deleteRuns(const std::string& agentId, WallTime before) {
    const auto deleteSome = [agentId, before, deleted = 0](const Transaction& store) mutable {
        return deleteSomeRuns(store, agentId, before).transform([&](int more) {
            deleted += more;
            return more > 0 ? std::nullopt : std::optional(deleted);
        });
    };
    return store_.inSteps<int>(deleteSome).then(this, [this](Result<int> deleted) {
        store_.sweep();
        emit store_.changed();
        return deleted;
    });
}

void AgentRuntime::interruptAll() {
    // Newest first, so that none leaves the queue because an older one has ended.
    for (Execution* execution : std::vector(live_.rbegin(), live_.rend()))
        execution->stop(AgentRunStatus::Interrupted,
                        {ErrorKind::Unavailable, 503, Text::tr("The gateway is shutting down."), true});
}

} // namespace fusion
