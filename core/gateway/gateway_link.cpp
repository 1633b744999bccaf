#include "core/gateway/gateway_link.h"

#include "core/fusion/pipeline.h"
#include "core/gateway/gateway.h"
#include "core/runs/run_folder.h"

#include <QEventLoop>

#include <future>

namespace fusion {

Result<std::unique_ptr<GatewayLink>> GatewayLink::start(const GatewayOptions& options) {
    std::unique_ptr<GatewayLink> link(new GatewayLink);
    std::promise<Result<void>> opening;
    std::future<Result<void>> opened = opening.get_future();
    link->thread_.reset(QThread::create([self = link.get(), options, opening = std::move(opening)]() mutable {
        SystemClock clock;
        const auto gateway = Gateway::open(options, clock);
        opening.set_value(gateway.transform([self](const auto& open) { self->follow(*open); }));
        if (gateway)
            QEventLoop().exec();
    }));
    link->thread_->setObjectName("gateway");
    link->thread_->start();
    return opened.get().transform([&] { return std::move(link); });
}

GatewayLink::~GatewayLink() {
    // Through the queue, so that the commands given before are carried out.
    if (gateway_)
        post([](Gateway&) { QThread::currentThread()->quit(); });
    thread_->wait();
}

/// Runs on the gateway's thread, while the link's own thread waits for it.
void GatewayLink::follow(Gateway& gateway) {
    gateway_ = &gateway;
    const auto mirror = [this, &gateway](auto* source, auto changed, auto read, auto* copy, auto announce) {
        *copy = read();
        connect(source, changed, &gateway, [=, this] {
            QMetaObject::invokeMethod(this, [=, this, value = read()] {
                if constexpr (std::equality_comparable<decltype(value)>) {
                    if (value == *copy)
                        return;
                }
                *copy = value;
                emit(this->*announce)();
            });
        });
    };
    Budget& budget = gateway.budget();
    ModelRegistry& registry = gateway.registry();
    mirror(&gateway, &Gateway::statusChanged, [&] { return gateway.status(); }, &status_, &GatewayLink::statusChanged);
    mirror(
        &gateway, &Gateway::settingsChanged, [&] { return gateway.settings(); }, &settings_,
        &GatewayLink::settingsChanged);
    mirror(&budget, &Budget::changed, [&] { return budget.status(); }, &budget_, &GatewayLink::budgetChanged);
    mirror(
        &registry, &ModelRegistry::changed, [&] { return registry.models(); }, &models_, &GatewayLink::modelsChanged);
    connect(&gateway.dispatcher(), &Dispatcher::happened, this, &GatewayLink::runEvent);
    connect(&gateway.cleaner(), &RunCleaner::cleanedUp, this, &GatewayLink::historyChanged);
    connect(&gateway, &Gateway::drained, this, &GatewayLink::drained);
}

void GatewayLink::post(std::function<void(Gateway&)> action) {
    QMetaObject::invokeMethod(
        gateway_, [gateway = gateway_, action = std::move(action)] { action(*gateway); }, Qt::QueuedConnection);
}

QFuture<std::string> GatewayLink::ask(std::string text, std::string model, std::string client) {
    return command([text = std::move(text), model = std::move(model), client = std::move(client)](Gateway& gateway) {
        return gateway.ask(text, model, client);
    });
}

QFuture<Result<std::string>> GatewayLink::runAgain(std::string runId) {
    return command([runId = std::move(runId)](Gateway& gateway) { return gateway.runAgain(runId); });
}

void GatewayLink::cancel(std::string runId) {
    post([runId = std::move(runId)](Gateway& gateway) { gateway.dispatcher().cancel(runId); });
}

void GatewayLink::judgeNow(std::string runId) {
    post([runId = std::move(runId)](Gateway& gateway) {
        if (Pipeline* pipeline = gateway.dispatcher().find(runId))
            pipeline->judgeNow();
    });
}

void GatewayLink::setPaused(bool paused) {
    post([paused](Gateway& gateway) { gateway.setPaused(paused); });
}

void GatewayLink::setRouteOverride(std::optional<std::string> route) {
    post([route = std::move(route)](Gateway& gateway) { gateway.dispatcher().setRouteOverride(route); });
}

void GatewayLink::startDemo() {
    post(&Gateway::startDemo);
}

void GatewayLink::drain() {
    post([](Gateway& gateway) { gateway.drain(); });
}

QFuture<std::vector<TurnSummary>> GatewayLink::turns(RunQuery query) {
    return command([query = std::move(query)](Gateway& gateway) { return gateway.history().turns(query); });
}

QFuture<std::vector<RunSummary>> GatewayLink::steps(std::string turnId) {
    return command([turnId = std::move(turnId)](Gateway& gateway) { return gateway.history().steps(turnId); });
}

QFuture<Result<Run>> GatewayLink::run(std::string runId) {
    return command([runId = std::move(runId)](Gateway& gateway) { return gateway.history().run(runId); });
}

QFuture<Run> GatewayLink::masked(Run run) {
    return command([run = std::move(run)](Gateway& gateway) { return gateway.history().masked(run); });
}

QFuture<Result<std::string>> GatewayLink::requestBody(std::string runId) {
    return command([runId = std::move(runId)](Gateway& gateway) { return gateway.history().requestBody(runId); })
        .then(QtFuture::Launch::Async, [](const Result<std::string>& body) {
            return body.transform(
                [](const std::string& bytes) { return parseJson(bytes).transform(writeIndentedJson).value_or(bytes); });
        });
}

QString GatewayLink::runFolder(const std::string& runId) const {
    return runFolderPath(status_.runsFolder, runId);
}

QFuture<std::vector<UsageRow>> GatewayLink::usage(int days) {
    return command([days](Gateway& gateway) { return gateway.budget().usage(days); });
}

} // namespace fusion
