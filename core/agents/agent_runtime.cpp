#include "core/agents/agent_runtime.h"

#include "core/agents/store/documents.h"
#include "core/agents/store/files.h"
#include "core/text/text.h"

#include <QtConcurrentRun>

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
    connect(&store_, &AgentStore::changed, this, [this] { store_.post(sweepStoredFiles); });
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

QFuture<Result<AgentDocument>> AgentRuntime::addDocument(std::string agentId, std::string filename, QByteArray bytes) {
    return QtConcurrent::run(prepareDocument, std::move(filename), std::move(bytes))
        .then(this,
              [this, agentId = std::move(agentId)](Result<PreparedDocument> prepared) {
                  if (!prepared)
                      return QtFuture::makeReadyValueFuture(Result<AgentDocument>(std::unexpect, prepared.error()));
                  return store_.change(storeDocument, agentId, std::move(*prepared));
              })
        .unwrap();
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

void AgentRuntime::interruptAll() {
    // Newest first, so that none leaves the queue because an older one has ended.
    for (Execution* execution : std::vector(live_.rbegin(), live_.rend()))
        execution->stop(AgentRunStatus::Interrupted,
                        {ErrorKind::Unavailable, 503, Text::tr("The gateway is shutting down."), true});
}

} // namespace fusion
