#include "core/gateway/gateway.h"

#include "core/agents/agent_runtime.h"
#include "core/agents/store/documents.h"
#include "core/budget/sqlite_budget_store.h"
#include "core/fusion/pipeline.h"
#include "core/fusion/seating/assigner.h"
#include "core/gateway/demo_provider.h"
#include "core/gateway/diagnostic_log.h"
#include "core/gateway/endpoint.h"
#include "core/gateway/idle_memory.h"
#include "core/protocol/client_codec.h"
#include "core/server/server.h"
#include "core/storage/storage.h"
#include "core/text/json_fields.h"
#include "core/text/text.h"
#include "core/text/version.h"

#include <QFileInfo>

#include <ranges>

namespace fusion {
namespace {

json::object statusToJson(const GatewayStatus& status) {
    return {{"version", productVersion()},
            {"url", status.url.toStdString()},
            {"config_file", status.configFile.toStdString()},
            {"data_dir", status.dataFolder.toStdString()},
            {"runs_dir", status.runsFolder.toStdString()},
            {"paused", status.paused},
            {"demo", status.demo},
            {"route_override", toJson(status.routeOverride)},
            {"live_runs", status.liveRuns},
            {"problems", toJson(status.problems)}};
}

} // namespace

Result<std::unique_ptr<Gateway>> Gateway::open(const GatewayOptions& options, Clock& clock) {
    Result<std::unique_ptr<Storage>> storage = Storage::open(options.dataFolder);
    if (!storage)
        return std::unexpected(storage.error());
    auto store = SettingsStore::open(options.configFile, {.port = options.port}, **storage, clock);
    if (!store)
        return std::unexpected(store.error());

    std::unique_ptr<Gateway> gateway(new Gateway(options, clock, std::move(*storage), std::move(*store)));
    if (options.demo)
        gateway->startDemo();
    if (const Result<void> listening = gateway->listen(gateway->settings()->server); !listening)
        return std::unexpected(listening.error());
    gateway->applySettings();
    return gateway;
}

Gateway::Gateway(GatewayOptions options, Clock& clock, std::unique_ptr<Storage> storage,
                 std::unique_ptr<SettingsStore> store)
    : options_(std::move(options)), clock_(clock), storage_(std::move(storage)),
      keeper_(*storage_, clock, options_.transient), store_(std::move(store)), consent_(*storage_),
      budget_(std::make_unique<SqliteBudgetStore>(*storage_), clock, store_->current()->budget),
      upstream_(clock, &budget_), registry_(upstream_, *storage_, clock), history_(*storage_, clock, store_->current()),
      cleaner_(*storage_, clock), dispatcher_(clock, *storage_, upstream_, registry_, budget_, history_),
      agents_(std::make_unique<AgentRuntime>(clock, *storage_, dispatcher_, upstream_, registry_)),
      backend_{clock,
               dispatcher_,
               registry_,
               upstream_,
               budget_,
               history_,
               *agents_,
               *store_,
               upstream_.instanceId(),
               [this] { return statusToJson(status()); },
               store_->current()},
      linkRoutes_(*this, clock), server_(std::make_unique<Server>(backend_)) {
    backend_.serveLink = std::bind_front(&LinkRoutes::serve, &linkRoutes_);
    watchParts();
    keepDiagnosticLog(*this);
    releaseMemoryWhenIdle(dispatcher_, *storage_, clock);
    if (!options_.transient)
        dispatcher_.memory().forgetOld();
    watchData();
}

Gateway::~Gateway() {
    disconnect();
    for (const QObject* part : std::initializer_list<QObject*>{storage_.get(), &keeper_, store_.get(), &registry_,
                                                               &dispatcher_, agents_.get()})
        part->disconnect(this);
    interruptRuns();
    withdrawEndpoint(storage_->folder());
}

void Gateway::watchParts() {
    connect(store_.get(), &SettingsStore::changed, this, &Gateway::applySettings);
    connect(&history_, &RunHistory::runSaved, &cleaner_, &RunCleaner::countSavedRun);
    connect(&registry_, &ModelRegistry::changed, this, &Gateway::statusChanged);
    connect(&dispatcher_, &Dispatcher::changed, this, &Gateway::statusChanged);
    connect(agents_.get(), &AgentRuntime::liveRunsChanged, this, &Gateway::statusChanged);
    registry_.catalogue().setAddress(options_.catalogueUrl);
    registry_.setProbeCandidates([this] { return likelyModels(*registry_.models(), *settings()); });
}

void Gateway::watchData() {
    BackupSchedule* backups = &keeper_.backups();
    const auto backUpLater = [backups] { backups->backUpWithin(BackupSchedule::later); };
    connect(&upstream_, &Upstream::attemptEnded, backups, backUpLater);
    connect(store_.get(), &SettingsStore::changed, backups, backUpLater);
    connect(agents_.get(), &AgentRuntime::liveRunsChanged, backups, backUpLater);
    connect(&agents_->store(), &AgentStore::changed, backups,
            [backups] { backups->backUpWithin(BackupSchedule::soon); });

    connect(&keeper_, &DataKeeper::problemsChanged, this, &Gateway::statusChanged);
    connect(&keeper_, &DataKeeper::folderChecked, this, &Gateway::restoreFiles);
    connect(storage_.get(), &Storage::databaseReplaced, this, [this] {
        agents_->store().post(mendDocuments);
        cleaner_.cleanUp();
    });
    if (storage_->lastRepair())
        agents_->store().post(mendDocuments);
}

void Gateway::restoreFiles(bool retaken) {
    const QString& folder = storage_->folder();
    if (retaken || !QFileInfo::exists(secretsFile(folder))) {
        const Result<void> restored = restoreSecrets(folder, store_->secrets());
        noteTrouble(Trouble::Secrets, restored ? std::nullopt : std::optional(restored.error().message));
    }
    // A write that fails changes the folder too, and would be tried for ever.
    if (!options_.transient && (retaken || (!troubles_.contains(Trouble::Publishing) && !runningEndpoint(folder))))
        publish();
    if (retaken)
        applyRetention();
}

void Gateway::applyRetention() {
    const LoggingSettings& logging = settings()->logging;
    std::optional<std::string> doubt;
    if (options_.transient)
        consent_.noteCommand(store_->source(), logging);
    else if (store_->problem())
        doubt = Text::tr("The configuration must load first.");
    else
        doubt = consent_.review(store_->source(), logging);

    const bool mayDelete = !options_.transient && !doubt;
    const std::int64_t bytes = std::int64_t{logging.maxSizeMb} * 1024 * 1024;
    cleaner_.setPolicy({history_.root(), logging.retentionDays, bytes, mayDelete});
    agents_->store().setAnonymousRoom({bytes, mayDelete});
    noteTrouble(Trouble::CleanUp, doubt.transform([](const std::string& reason) -> std::string {
        return Text::tr("Clean-up is held back, so no old run is deleted. %1").arg(reason);
    }));
}

void Gateway::applySettings() {
    if (url_.isEmpty())
        return;
    Settings next = *store_->current();
    if (demo_ && demo_->isEndedBy(next))
        return endDemo();
    if (demo_)
        demo_->confine(next);
    if (options_.transient) {
        next.health.probe = ProbeMode::Off;
        next.catalogue.refresh = CatalogueRefresh::Never;
    }

    const ServerSettings& running = settings()->server;
    const bool moves = next.server.host != running.host || next.server.port != running.port;
    const Result<void> listening = moves && !options_.transient ? listen(next.server) : Result<void>();
    // The old address keeps its old keys: "none" must not come to apply beyond loopback.
    if (!listening)
        next.server = running;

    backend_.settings = std::make_shared<const Settings>(std::move(next));
    history_.setSettings(settings());
    upstream_.setRedactor(Redactor::of(settings()));
    dispatcher_.setSettings(settings());
    budget_.setSettings(settings()->budget);
    registry_.setSettings(settings());
    agents_->setSettings(settings());
    applyRetention();
    emit settingsChanged();
    noteTrouble(Trouble::Listening, listening ? std::nullopt : std::optional(listening.error().message));
}

Result<void> Gateway::listen(const ServerSettings& server) {
    const Result<QString> url =
        options_.transient ? server_->listen("127.0.0.1", 0) : server_->listen(server.host, server.port);
    if (!url)
        return std::unexpected(url.error());
    url_ = *url;
    publish();
    return {};
}

void Gateway::publish() {
    const Result<void> published =
        publishEndpoint(storage_->folder(), {url_, store_->file(), demo_ != nullptr, options_.transient,
                                             productVersion(), linkRoutes_.key()});
    noteTrouble(Trouble::Publishing, published ? std::nullopt : std::optional(published.error().message));
}

void Gateway::noteTrouble(Trouble kind, std::optional<std::string> message) {
    if (message)
        troubles_[kind] = std::move(*message);
    else
        troubles_.erase(kind);
    emit statusChanged();
}

GatewayStatus Gateway::status() const {
    GatewayStatus status{.url = url_,
                         .configFile = store_->file(),
                         .dataFolder = storage_->folder(),
                         .runsFolder = history_.root(),
                         .portOption = options_.port,
                         .paused = backend_.paused,
                         .demo = demo_ != nullptr,
                         .transient = options_.transient,
                         .routeOverride = dispatcher_.routeOverride(),
                         .liveRuns = dispatcher_.liveRuns(),
                         .liveAgentRuns = agents_->liveRuns()};
    if (const std::optional<Error>& problem = store_->problem())
        status.problems.push_back(Text::tr("%1 The last good settings are still running.").arg(problem->message));
    std::ranges::copy(keeper_.problems(), std::back_inserter(status.problems));
    std::ranges::copy(troubles_ | std::views::values, std::back_inserter(status.problems));
    std::ranges::copy(store_->warnings(), std::back_inserter(status.problems));
    for (const auto& [provider, error] : registry_.listErrors())
        status.problems.push_back(Text::tr("The models of %1 could not be listed. %2").arg(provider, error.message));
    return status;
}

std::string Gateway::ask(const std::string& text, const std::string& model, std::string client) {
    return dispatcher_.submit(questionFrom(std::move(client), text, model));
}

QFuture<Result<std::string>> Gateway::runAgain(const std::string& runId) {
    const auto resend = [this](Protocol protocol, const std::string& body) {
        return clientCodec(protocol).decodeRequest(body).transform(
            [&](Request request) { return dispatcher_.submit({std::move(request), body, "window"}); });
    };
    const auto withRun = [this, runId, resend](const Result<Run>& run) {
        return history_.requestBody(runId).then(this, [run, resend](const Result<std::string>& body) {
            return run.and_then([&](const Run& saved) {
                const Protocol protocol = fromName<Protocol>(saved.origin.protocol).value_or(Protocol::Chat);
                return body.and_then([&](const std::string& bytes) { return resend(protocol, bytes); });
            });
        });
    };
    return history_.run(runId).then(this, withRun).unwrap();
}

void Gateway::setPaused(bool paused) {
    backend_.paused = paused;
    emit statusChanged();
}

void Gateway::startDemo() {
    if (demo_)
        return;
    Result<std::unique_ptr<DemoProvider>> demo = DemoProvider::start(clock_, *store_->current());
    if (!demo) {
        noteTrouble(Trouble::Demo, demo.error().message);
        return;
    }
    demo_ = std::move(*demo);
    connect(&dispatcher_, &Dispatcher::happened, demo_.get(), &DemoProvider::follow);
    store_->addProvider(demo_->settings());
    if (!url_.isEmpty())
        publish();
}

/// The store announces the loss of the provider, and so the settings are applied.
void Gateway::endDemo() {
    // It stays until the gateway goes, for the runs that it is still answering.
    DemoProvider* ended = demo_.release();
    ended->setParent(this);
    store_->removeProvider(ended->settings().name);
    publish();
}

void Gateway::drain(Milliseconds patience) {
    if (std::exchange(backend_.draining, true))
        return;
    drainLimit_ = clock_.after(patience, [this] { interruptRuns(); });
    connect(&dispatcher_, &Dispatcher::changed, this, &Gateway::finishDraining, Qt::QueuedConnection);
    connect(agents_.get(), &AgentRuntime::liveRunsChanged, this, &Gateway::finishDraining, Qt::QueuedConnection);
    QMetaObject::invokeMethod(this, &Gateway::finishDraining, Qt::QueuedConnection);
}

void Gateway::interruptRuns() {
    agents_->interruptAll();
    dispatcher_.interruptAll();
}

void Gateway::finishDraining() {
    if (dispatcher_.liveRuns() + agents_->liveRuns() == 0 && std::exchange(drainLimit_, nullptr))
        emit drained();
}

} // namespace fusion
