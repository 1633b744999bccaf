#include "core/fusion/dispatcher.h"

#include "core/runs/run_folder.h"
#include "core/runs/run_history.h"
#include "core/text/text.h"

namespace fusion {
namespace {

Request questionRequest(const std::string& text, const std::string& model) {
    return {.model = model, .messages = {textMessage(Speaker::User, text)}, .stream = true};
}

} // namespace

Dispatcher::Dispatcher(Clock& clock, Storage& storage, Upstream& upstream, ModelRegistry& registry, Budget& budget,
                       RunHistory& history)
    : memory_(storage, clock), keptAnswers_(clock), services_{clock, upstream, registry, budget, memory_, keptAnswers_},
      history_(history) {}

Dispatcher::~Dispatcher() {
    interruptAll();
    qDeleteAll(findChildren<Pipeline*>(Qt::FindDirectChildrenOnly));
}

void Dispatcher::setSettings(SettingsVersion settings) {
    settings_ = std::move(settings);
}

void Dispatcher::setRouteOverride(std::optional<Route> route) {
    routeOverride_ = route;
    emit changed();
}

Pipeline& Dispatcher::admit(Request request, std::string body, std::string client) {
    return enter({{}, std::move(client), std::move(request), settings_, routeOverride_}, std::move(body));
}

Pipeline& Dispatcher::admitTrial(Request request, std::string body, std::string client, SettingsVersion settings) {
    return enter({{}, std::move(client), std::move(request), std::move(settings), std::nullopt, true}, std::move(body));
}

Pipeline& Dispatcher::enter(Pipeline::Order order, std::string body) {
    const std::string id = order.runId = newRunId(services_.clock.now());
    history_.expect(id, std::make_shared<const std::string>(std::move(body)));
    auto* pipeline = new Pipeline(services_, std::move(order));
    pipeline->setParent(this);
    connect(pipeline, &Pipeline::happened, this, [this](const RunEvent& event) {
        history_.record(event);
        emit happened(event);
    });
    connect(pipeline, &Pipeline::finished, this, [this, pipeline] {
        live_.erase(pipeline->runId());
        pipeline->deleteLater();
        emit changed();
    });
    live_.emplace(id, pipeline);
    emit changed();
    return *pipeline;
}

Pipeline& Dispatcher::admitQuestion(const std::string& text, const std::string& model, std::string client) {
    const json::value message{{"role", "user"}, {"content", text}};
    const json::value body{{"model", model}, {"messages", json::array(1, message)}, {"stream", true}};
    return admit(questionRequest(text, model), writeJson(body), std::move(client));
}

Result<RunPlan> Dispatcher::preview(const std::string& text, const std::string& model, const SettingsVersion& trial) {
    const Request request = questionRequest(text, model);
    RunContext context{
        .services = services_, .settings = trial ? trial : settings_, .humanTurn = true, .trial = trial != nullptr};
    const Turn turn = readTurn(request, context.settings->router.scope);
    return planRun(context, request, turn, Conversation(context, request, turn), trial ? std::nullopt : routeOverride_);
}

Pipeline* Dispatcher::find(std::string_view runId) const {
    const auto found = live_.find(runId);
    return found == live_.end() ? nullptr : found->second;
}

void Dispatcher::cancel(std::string_view runId) {
    // A 400 is the one status that no client answers by sending the request again.
    if (Pipeline* pipeline = find(runId))
        pipeline->cancel(invalidRequest(Text::tr("The request was cancelled in Fusion Gateway.")));
}

void Dispatcher::interruptAll() {
    while (!live_.empty()) {
        live_.begin()->second->cancel({ErrorKind::Unavailable, 503, Text::tr("The gateway is shutting down."), true},
                                      RunStatus::Interrupted);
    }
}

} // namespace fusion
