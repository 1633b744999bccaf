#include "core/fusion/dispatcher.h"

#include "core/runs/run_folder.h"
#include "core/runs/run_history.h"
#include "core/text/text.h"

namespace fusion {

Submission questionFrom(std::string client, const std::string& text, const std::string& model) {
    const json::value message{{"role", "user"}, {"content", text}};
    return {{.model = model, .messages = {textMessage(Speaker::User, text)}, .stream = true},
            writeJson({{"model", model}, {"messages", json::array(1, message)}, {"stream", true}}),
            std::move(client)};
}

Dispatcher::Dispatcher(Clock& clock, Storage& storage, Upstream& upstream, ModelRegistry& registry, Budget& budget,
                       RunHistory& history)
    : memory_(storage, clock), keptAnswers_(clock),
      services_{clock, upstream, registry, budget, memory_, keptAnswers_, seatings_}, history_(history) {}

Dispatcher::~Dispatcher() {
    interruptAll();
    qDeleteAll(findChildren<Pipeline*>(Qt::FindDirectChildrenOnly));
}

void Dispatcher::setSettings(SettingsVersion settings) {
    settings_ = std::move(settings);
}

void Dispatcher::setRouteOverride(std::optional<std::string> route) {
    routeOverride_ = std::move(route);
    emit changed();
}

RunContext Dispatcher::contextFor(const SettingsVersion& trial) {
    return {services_, trial ? trial : settings_, newRunId(services_.clock.now()), trial != nullptr,
            trial ? std::nullopt : routeOverride_};
}

std::string Dispatcher::submit(Submission submission, const std::function<void(Pipeline&)>& attach) {
    RunContext context = contextFor(submission.trialSettings);
    context.consultation = submission.consultation;
    context.project = projects_.projectOf(submission.request, submission.keyName);
    context.keyName = std::move(submission.keyName);
    auto* pipeline = new Pipeline(std::move(context), std::move(submission.request), std::move(submission.client));
    std::string id = pipeline->runId();
    history_.expect(id, std::make_shared<const std::string>(std::move(submission.body)));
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
    if (attach)
        attach(*pipeline);
    pipeline->start();
    return id;
}

Result<RunPlan> Dispatcher::preview(const std::string& text, const std::string& model, const SettingsVersion& trial) {
    return preview(questionFrom({}, text, model).request, trial);
}

Result<RunPlan> Dispatcher::preview(const Request& request, const SettingsVersion& trial) {
    RunContext context = contextFor(trial);
    context.runId.clear();
    context.humanTurn = true;
    const Turn turn = readTurn(request, context.settings->router.scope);
    return planRun(context, request, turn, Conversation(context, request, turn));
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
