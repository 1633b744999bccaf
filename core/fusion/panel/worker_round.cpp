#include "core/fusion/panel/worker_round.h"

#include "core/fusion/memory/kept_answers.h"
#include "core/fusion/panel/worker_request.h"
#include "core/fusion/panel/worker_view.h"
#include "core/text/text.h"
#include "core/time/background.h"
#include "core/upstream/models/model_registry.h"

#include <format>

namespace fusion {

WorkerRound::WorkerRound(RunContext& context, const RunPlan& plan, const Conversation& conversation, const Turn& turn,
                         const AskWorkers& step, Request request)
    : context_(context), conversation_(conversation), kind_(step.kind), limits_(plan.limits),
      request_(std::move(request)) {
    if (kind_ == RoundKind::Pick)
        seats_.push_back(*plan.seating->acting);
    else
        std::ranges::copy(plan.seating->workers | std::views::drop(step.first) | std::views::take(step.count),
                          std::back_inserter(seats_));
    if (kind_ == RoundKind::Review)
        dropClientBoilerplate(request_);
    if (!step.subject.empty())
        request_.messages.push_back(textMessage(Speaker::User, step.subject));
    // Trials put one question to different panels, so they must not share answers.
    questionKey_ = std::format("{}/{}/{}/{}", context.keyName, plan.routed.route, seats_.front().seat.name,
                               context.trial ? context.runId
                                             : questionKey(request_, turn.ids.conversation, context.settings->version));
}

void WorkerRound::start() {
    Round round{kind_};
    for (const SeatedModel& seated : seats_)
        round.seats.push_back(seated.seat.name);
    context_.report(event::RoundStarted{std::move(round)});
    if (reuseKeptAnswers())
        return;
    if (kind_ == RoundKind::Vote)
        return callWorkers();
    // Qt Concurrent would copy a request that it took as an argument or gave as a result.
    const auto makeView = [request = std::make_shared<Request>(std::move(request_)), settings = context_.settings] {
        return workerViewOf(std::move(*request), settings);
    };
    whenReady(inBackground(makeView), this, [this](WorkerView view) {
        request_ = std::move(view.request);
        for (const std::string& warning : view.warnings)
            context_.report(event::Warned{warning});
        seatModelsThatHoldTheQuestion();
        callWorkers();
    });
}

bool WorkerRound::reuseKeptAnswers() {
    std::vector<SeatAnswer> answers = context_.services.keptAnswers.find(questionKey_);
    if (answers.empty())
        return false;
    context_.report(
        event::Warned{Text::tr("The client sent this request again, so the panel's earlier answers were used.")});
    for (const SeatAnswer& answer : answers) {
        context_.seated[answer.seat] = answer.model.name;
        context_.report(event::SeatTaken{answer.seat, answer.model.name});
        context_.report(event::SeatChanged{answer.seat, StageState::Running});
        context_.report(event::SeatWrote{answer.seat, answer.text()});
        context_.report(event::SeatCalled{answer.seat, toolCallsOf(answer.reply)});
        context_.report(event::SeatEnded{answer.seat, StageState::Done, answer.cutOff});
    }
    emit finished({kind_, seats_.size(), std::move(answers)});
    return true;
}

/// The question's size is known only now that its attachments have been read.
void WorkerRound::seatModelsThatHoldTheQuestion() {
    const Settings& settings = *context_.settings;
    const ModelList models = context_.services.registry.models();
    const auto holdsIt = [this](const ModelInfo& model) {
        return context_.needs.adviserTokens <= model.contextWindow.value_or(INT64_MAX);
    };
    for (auto& [seat, model] : seats_) {
        if (seat.answers || !model.contextWindow)
            continue;
        context_.needs.adviserTokens = windowForQuestion(request_, workerInstructions(seat, kind_, request_), settings);
        if (holdsIt(model))
            continue;
        const auto larger =
            Assigner(*models, settings, context_.needs).fallback(seat, {model.name}, context_.seatedWorkers());
        if (larger && holdsIt(*larger) && settings.provider(larger->provider)) {
            model = *larger;
            context_.seated[seat.name] = model.name;
        }
    }
}

void WorkerRound::callWorkers() {
    if (stopped_)
        return;
    for (const SeatedModel& seated : seats_) {
        workers_.push_back(
            std::make_unique<Worker>(context_, seated.seat, seated.model, limits_,
                                     [this, &seated](const ModelInfo& model) { return brief(seated.seat, model); }));
        connect(workers_.back().get(), &Worker::finished, this, &WorkerRound::takeAnswer);
    }
    timeForJudge_ = context_.services.clock.after(context_.timeLeft() - timeKeptForJudge, [this] { cutOff(); });
    for (const auto& worker : workers_)
        worker->start();
    if (hurried_)
        cutOff();
}

SeatCall::Briefing WorkerRound::brief(const SeatSpec& seat, const ModelInfo& model) const {
    if (kind_ == RoundKind::Vote) {
        if (context_.needs.vision && model.vision == false)
            context_.report(event::Warned{
                Text::tr("%1 takes no images, so it did not see those of the question.").arg(model.name)});
        auto own = std::make_shared<Request>(request_);
        applyRoleDefaults(*own, seat.role);
        conversation_.restore(*own, model, {});
        return {std::move(own)};
    }
    const std::string instructions = workerInstructions(seat, kind_, request_);
    WorkerRequest asked = workerRequest(seat, instructions, request_, model, *context_.settings);
    for (const std::string& warning : asked.warnings)
        context_.report(event::Warned{warning});
    return {std::make_shared<const Request>(std::move(asked.request)), instructions};
}

std::size_t WorkerRound::answersNeeded() const {
    return kind_ == RoundKind::Advise ? std::min<std::size_t>(context_.settings->panel.minWorkers, seats_.size()) : 1;
}

void WorkerRound::takeAnswer() {
    if (std::ranges::all_of(workers_, &Worker::hasEnded)) {
        timeForJudge_.reset();
        emit finished(result());
        return;
    }
    const std::size_t answered =
        std::ranges::count_if(workers_, [](const auto& worker) { return worker->answer().has_value(); });
    if (answered >= answersNeeded() && 2 * answered >= workers_.size())
        std::ranges::for_each(workers_, &Worker::beginGrace);
}

void WorkerRound::cutOff() {
    hurried_ = true;
    for (const auto& worker : workers_)
        worker->cutOff(Text::tr("It had written no answer in the time that it was given."));
}

RoundResult WorkerRound::stop(const std::optional<Error>& failure) {
    stopped_ = true;
    timeForJudge_.reset();
    std::ranges::for_each(workers_, &Worker::cancel);
    RoundResult sofar = result();
    sofar.error = failure;
    return sofar;
}

RoundResult WorkerRound::result() const {
    RoundResult round{kind_, seats_.size()};
    for (const auto& worker : workers_) {
        if (worker->answer())
            round.answers.push_back(*worker->answer());
        else if (!round.error)
            round.error = worker->error();
    }
    return round;
}

void WorkerRound::settle(bool succeeded) {
    if (succeeded)
        return context_.services.keptAnswers.forget(questionKey_);
    // Half a round of a vote or a review would pass for a whole one in which the others failed.
    const std::vector<SeatAnswer> answers = result().answers;
    if (answers.size() >= (kind_ == RoundKind::Advise ? answersNeeded() : seats_.size()))
        context_.services.keptAnswers.keep(questionKey_, answers);
}

} // namespace fusion
