#include "core/fusion/panel/panel.h"

#include "core/fusion/panel/worker_request.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "core/time/countdown.h"

namespace fusion {
namespace {

std::optional<Error> emptyAnswerFault(const Reply& reply) {
    if (reply.stopReason == StopReason::Refusal)
        return Error{.kind = ErrorKind::Refusal, .message = Text::tr("The model refused to answer.")};
    if (!trimmed(textOf(reply.parts)).empty())
        return std::nullopt;
    return Error{.kind = ErrorKind::MalformedReply,
                 .message = reply.stopReason == StopReason::Length
                                ? Text::tr("The model spent all its tokens on reasoning and wrote no answer. Raise "
                                           "panel.max_tokens.")
                                : Text::tr("The model wrote no answer.")};
}

double inSeconds(Milliseconds time) {
    return std::chrono::duration<double>(time).count();
}

} // namespace

/// Each worker has its own countdowns, because they stand still while it waits for its provider's turn.
struct Panel::Worker {
    std::unique_ptr<SeatCall> call;
    std::optional<Countdown> deadline;
    std::optional<Countdown> grace;
    std::optional<WorkerAnswer> answer;
};

Panel::Panel(RunContext& context, const Request& request, const RouteSettings& route)
    : context_(context), request_(request), route_(route) {}

Panel::~Panel() = default;

void Panel::start(const std::map<Role, ModelInfo>& models) {
    for (const Role role : workerRoles)
        seat(role, models.at(role));
    for (const auto& worker : workers_)
        worker->call->start();
}

void Panel::seat(Role role, const ModelInfo& model) {
    Worker& worker = *workers_.emplace_back(std::make_unique<Worker>());
    worker.deadline.emplace(context_.services.clock, [this, &worker] {
        cutOff(worker,
               Text::tr("It had written no answer when the panel's %1 s were up.").arg(inSeconds(route_.deadline)));
    });
    worker.deadline->set(route_.deadline);
    worker.grace.emplace(context_.services.clock, [this, &worker] {
        cutOff(worker,
               Text::tr("It was silent for %1 s after the other two had finished.").arg(inSeconds(route_.grace)));
    });

    const auto brief = [this, role](const ModelInfo& seated) {
        WorkerRequest asked = workerRequest(role, request_, seated, *context_.settings);
        for (const std::string& warning : asked.warnings)
            context_.report(event::Warned{warning});
        auto request = std::make_shared<const Request>(std::move(asked.request));
        return SeatCall::Briefing{request, textOf(request->messages.front().parts)};
    };
    const auto mayFallBack = [this, &worker](const Error&) {
        return !worker.call->hasOutput() && worker.deadline->left() > std::min(route_.grace, route_.deadline / 4);
    };
    worker.call = std::make_unique<SeatCall>(
        context_, SeatCall::Plan{role, model, route_.timeout, route_.deadline, brief, emptyAnswerFault, mayFallBack});

    connect(worker.call.get(), &SeatCall::queueChanged, this, [&worker](bool queued) {
        worker.deadline->setPaused(queued);
        worker.grace->setPaused(queued);
    });
    connect(worker.call.get(), &SeatCall::delta, this, [this, &worker] { restartGrace(worker); });
    connect(worker.call.get(), &SeatCall::finished, this, [this, &worker](const Result<Reply>& result) {
        conclude(worker, result.has_value(), result && result->stopReason == StopReason::Length);
    });
}

void Panel::restartGrace(Worker& worker) {
    const auto answered = std::ranges::count_if(workers_, [](const auto& other) { return other->answer.has_value(); });
    if (worker.call->hasEnded() || answered < std::max(2, context_.settings->panel.minWorkers))
        return;
    // A provider that is allowed a slow first token keeps that allowance.
    const auto slowStart = context_.settings->provider(worker.call->model().provider)->firstTokenTimeout;
    worker.grace->set(slowStart && !worker.call->hasOutput() ? std::max(*slowStart, route_.grace) : route_.grace);
}

void Panel::cutOff() {
    for (const auto& worker : workers_)
        cutOff(*worker, Text::tr("It had written no answer when the judge was called."));
}

void Panel::cutOff(Worker& worker, std::string whyNoAnswer) {
    if (worker.call->hasEnded())
        return;
    const bool answered = !trimmed(worker.call->text()).empty();
    if (answered)
        worker.call->stop(StageState::Done, true);
    else
        worker.call->stop(StageState::Failed, false, Error{ErrorKind::Timeout, 504, std::move(whyNoAnswer)});
    conclude(worker, answered, true);
}

void Panel::conclude(Worker& worker, bool answered, bool wasCutOff) {
    worker.deadline->setPaused(true);
    worker.grace->setPaused(true);
    if (answered)
        worker.answer = WorkerAnswer{worker.call->role(), worker.call->model().name, worker.call->text(), wasCutOff};
    for (const auto& other : workers_)
        restartGrace(*other);
    if (std::ranges::all_of(workers_, [](const auto& other) { return other->call->hasEnded(); }))
        emit finished();
}

void Panel::cancel() {
    for (const auto& worker : workers_)
        worker->call->stop(StageState::Cancelled);
}

std::vector<WorkerAnswer> Panel::answers() const {
    std::vector<WorkerAnswer> answers;
    for (const auto& worker : workers_) {
        if (worker->answer)
            answers.push_back(*worker->answer);
    }
    return answers;
}

void reportReuse(const RunContext& context, const std::vector<WorkerAnswer>& answers) {
    context.report(
        event::Warned{Text::tr("The client sent this request again, so the panel's earlier answers were used.")});
    for (const WorkerAnswer& answer : answers) {
        context.report(event::SeatTaken{answer.role, answer.model});
        context.report(event::SeatChanged{answer.role, StageState::Running});
        context.report(event::SeatWrote{answer.role, answer.text});
        context.report(event::SeatEnded{answer.role, StageState::Done, answer.cutOff});
    }
}

} // namespace fusion
