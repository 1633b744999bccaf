#include "core/gateway/gateway_link.h"

#include "core/gateway/calls/run_calls.h"
#include "core/gateway/link/channel_thread.h"
#include "core/runs/run_folder.h"
#include "core/server/http_server.h"

namespace fusion {
namespace {

// Another process has its own language, and a problem keeps the words that it was found in.
GatewayStatus translated(GatewayStatus status) {
    std::ranges::transform(status.problems, status.problems.begin(), inCurrentLanguage);
    return status;
}

BudgetStatus translated(BudgetStatus budget) {
    budget.limitReason = inCurrentLanguage(budget.limitReason);
    return budget;
}

} // namespace

Result<std::unique_ptr<GatewayLink>> GatewayLink::start(const GatewayOptions& options) {
    std::unique_ptr<GatewayLink> link(new GatewayLink(options));
    return link->open(openLocalChannel).transform([&] { return std::move(link); });
}

Result<std::unique_ptr<GatewayLink>> GatewayLink::attach(const GatewayOptions& options) {
    std::unique_ptr<GatewayLink> link(new GatewayLink(options));
    return link->open(openRemoteChannel).transform([&] { return std::move(link); });
}

GatewayLink::GatewayLink(GatewayOptions options) : options_(std::move(options)) {}

GatewayLink::~GatewayLink() = default;

Result<void> GatewayLink::runHere() {
    // A command's gateway had a configuration and a port for that command alone.
    if (!status_.transient) {
        options_.configFile = status_.configFile;
        options_.port = status_.portOption;
    }
    return open(openLocalChannel);
}

Result<void> GatewayLink::open(ChannelOpener opener) {
    auto started = ChannelThread::start(opener, options_, [this](const News& told) { take(told); });
    if (!started)
        return std::unexpected(started.error());
    channel_ = std::move(*started);
    attached_ = opener == openRemoteChannel;
    takeConnection(channel_->first());
    return {};
}

QString GatewayLink::clientUrl() const {
    return status_.transient ? listeningUrl(settings_->server.host, options_.port.value_or(settings_->server.port))
                             : status_.url;
}

void GatewayLink::retranslate() {
    status_ = translated(status_);
    budget_ = translated(budget_);
    if (lost_)
        lost_->message = inCurrentLanguage(lost_->message);
}

void GatewayLink::send(PendingCall call) {
    channel_->send(std::move(call));
}

void GatewayLink::drain() {
    channel_->drain([this] { emit drained(); });
}

void GatewayLink::take(const News& told) {
    if (const auto* event = std::get_if<RunEvent>(&told)) {
        if (event->as<event::Ended>())
            liveRuns_.erase(event->runId);
        else
            liveRuns_[event->runId] = event->at;
        emit runEvent(*event);
    } else if (const auto* status = std::get_if<GatewayStatus>(&told)) {
        if (const GatewayStatus before = std::exchange(status_, translated(*status)); before != status_)
            emit statusChanged();
    } else if (const auto* budget = std::get_if<BudgetStatus>(&told)) {
        budget_ = translated(*budget);
        emit budgetChanged();
    } else if (const auto* settings = std::get_if<SettingsVersion>(&told)) {
        if (std::exchange(settings_, *settings) != *settings)
            emit settingsChanged();
    } else if (const auto* models = std::get_if<ModelList>(&told)) {
        if (std::exchange(models_, *models) != *models)
            emit modelsChanged();
    } else if (const auto* joined = std::get_if<news::RunJoined>(&told)) {
        liveRuns_[joined->run.id] = joined->run.duration;
        emit runJoined(joined->run);
    } else if (std::holds_alternative<news::HistoryChanged>(told)) {
        emit historyChanged();
    } else if (std::holds_alternative<news::AgentsChanged>(told)) {
        emit agentsChanged();
    } else if (const auto* changed = std::get_if<news::AgentRunChanged>(&told)) {
        emit agentRunChanged(changed->agentId, changed->runId);
    } else if (const auto* connected = std::get_if<news::Connected>(&told)) {
        takeConnection(*connected);
    } else if (const auto* lost = std::get_if<news::Lost>(&told)) {
        takeLoss(lost->reason);
    }
}

void GatewayLink::takeConnection(const news::Connected& connected) {
    lost_.reset();
    status_ = translated(connected.status);
    budget_ = translated(connected.budget);
    settings_ = connected.settings;
    models_ = connected.models;
    for (const auto changed : {&GatewayLink::connectionChanged, &GatewayLink::statusChanged,
                               &GatewayLink::budgetChanged, &GatewayLink::settingsChanged, &GatewayLink::modelsChanged,
                               &GatewayLink::historyChanged, &GatewayLink::agentsChanged})
        emit(this->*changed)();
}

void GatewayLink::takeLoss(const Error& reason) {
    lost_ = reason;
    status_.liveRuns = status_.liveAgentRuns = 0;
    // They would otherwise be shown as running for ever. Any that outlive the loss are joined again.
    for (const auto& [id, at] : std::exchange(liveRuns_, {}))
        emit runEvent({id, at, event::Ended{RunStatus::Interrupted, reason}});
    emit connectionChanged();
    emit statusChanged();
}

QFuture<std::string> GatewayLink::ask(std::string text, std::string model, std::string client) {
    return call(calls::ask, std::move(text), std::move(model), std::move(client));
}

QFuture<Result<std::string>> GatewayLink::runAgain(std::string runId) {
    return call(calls::runAgain, std::move(runId));
}

void GatewayLink::cancel(std::string runId) {
    call(calls::cancel, std::move(runId));
}

void GatewayLink::judgeNow(std::string runId) {
    call(calls::judgeNow, std::move(runId));
}

void GatewayLink::setPaused(bool paused) {
    call(calls::setPaused, paused);
}

void GatewayLink::setRouteOverride(std::optional<std::string> route) {
    call(calls::setRouteOverride, std::move(route));
}

void GatewayLink::startDemo() {
    call(calls::startDemo);
}

QFuture<std::vector<TurnSummary>> GatewayLink::turns(RunQuery query) {
    return call(calls::turns, std::move(query));
}

QFuture<std::vector<RunSummary>> GatewayLink::steps(std::string turnId) {
    return call(calls::steps, std::move(turnId));
}

QFuture<Result<Run>> GatewayLink::run(std::string runId) {
    return call(calls::run, std::move(runId));
}

QFuture<Run> GatewayLink::masked(Run run) {
    return call(calls::masked, std::move(run));
}

QFuture<Result<std::string>> GatewayLink::requestBody(std::string runId) {
    return call(calls::requestBody, std::move(runId))
        .then(QtFuture::Launch::Async, [](const Result<std::string>& body) {
            return body.transform(
                [](const std::string& bytes) { return parseJson(bytes).transform(writeIndentedJson).value_or(bytes); });
        });
}

QString GatewayLink::runFolder(const std::string& runId) const {
    return runFolderPath(status_.runsFolder, runId);
}

QFuture<std::vector<UsageRow>> GatewayLink::usage(int days) {
    return call(calls::usage, days);
}

} // namespace fusion
