#include "core/fusion/pipeline.h"

#include "core/budget/budget.h"
#include "core/chat/tokens.h"
#include "core/fusion/memory/kept_answers.h"
#include "core/fusion/panel/overlap.h"
#include "core/text/text.h"

#include <QtConcurrentRun>

// The stages of the window's diagram, in its order: request → router → assigner → workers → judge → reply.
// At a checkpoint of a tool loop, a step goes through the panel and the judge as a human turn does.
namespace fusion {
/// Request: recall what earlier steps of the turn have left.
void Pipeline::start() {
    if (!conversation_.needsRecall()) {
        awaitModels();
        return;
    }
    conversation_.recall().then(this, [this](RecalledState recalled) {
        conversation_.adopt(std::move(recalled));
        awaitModels();
    });
}

/// Router and assigner: choose the route within the budget, and seat the models.
void Pipeline::plan() {
    if (plan_ || ended_)
        return;
    context_.needs = {!request_.tools.empty(), estimateTokens(request_)};
    Result<RunPlan> planned = planRun(context_, request_, turn_, conversation_, routeOverride_);
    if (!planned) {
        end(RunStatus::Failed, std::unexpected(planned.error()));
        return;
    }
    plan_ = std::move(*planned);
    if (context_.humanTurn)
        conversation_.beginTurn(plan_->routed.decision.route);
    advice_.ofTurn = conversation_.lostAdvice();
    if (plan_->seating && plan_->mayHavePanel())
        checkpoint_ = conversation_.takeCheckpoint(request_);
    if (checkpoint_)
        plan_ = planCheckpoint(context_, request_, *plan_, *checkpoint_);
    reportPlan();
    if (!plan_->seating)
        end(RunStatus::Failed, std::unexpected(plan_->seating.error()));
    else if (isFused(plan_->routed.route))
        convenePanel();
    else
        callJudge();
}

/// Workers: architect, implementer and critic answer side by side.
void Pipeline::convenePanel() {
    armDeadline();
    if (checkpoint_)
        checkpointRequest_ = putToPanel(request_, *checkpoint_);
    const Request& question = checkpoint_ ? checkpointRequest_ : request_;

    // Trials put one question to different panels, so they must not share answers.
    context_.counted = !context_.trial;
    questionKey_ = context_.trial ? runId() : questionKey(question, turn_.ids.conversation, context_.settings->version);
    answers_ = context_.services.keptAnswers.find(questionKey_);
    if (!answers_.empty()) {
        reportReuse(context_, answers_);
        compareAnswers();
        return;
    }
    reservation_ = context_.services.budget.reserve(runId(), plan_->calls, context_.counted);
    const Settings& settings = *context_.settings;
    panel_ = std::make_unique<Panel>(context_, workerView_.request,
                                     route() == Route::Critical ? settings.critical : settings.fast);
    connect(panel_.get(), &Panel::finished, this, [this] {
        answers_ = panel_->answers();
        compareAnswers();
    });
    QtConcurrent::run(workerViewOf, question, context_.settings).then(this, [this](WorkerView view) {
        if (ended_)
            return;
        workerView_ = std::move(view);
        for (const std::string& warning : workerView_.warnings)
            context_.report(event::Warned{warning});
        wait_ = context_.services.clock.after(timeLeft() - timeKeptForJudge, [this] { panel_->cutOff(); });
        panel_->start(plan_->seating->models);
        if (hurried_)
            panel_->cutOff();
    });
}

/// Between workers and judge: how far the answers overlap decides what the judge is asked to do.
void Pipeline::compareAnswers() {
    if (std::ssize(answers_) < (hurried_ ? 1 : context_.settings->panel.minWorkers)) {
        context_.report(event::Degraded{});
        context_.report(
            event::Warned{Text::tr("Too few workers answered (%1 of 3), so one model answered without advice.")
                              .arg(answers_.size())});
        if (heldReply_)
            releaseHeldReply();
        else
            callJudge();
        return;
    }
    std::vector<std::string> texts;
    std::ranges::transform(answers_, std::back_inserter(texts), &WorkerAnswer::text);
    QtConcurrent::run(textOverlap, std::move(texts)).then(this, [this](double overlap) {
        const Settings& settings = *context_.settings;
        const JudgeMode mode =
            overlap >= settings.judge.convergenceThreshold ? JudgeMode::Synthesis : JudgeMode::Arbitration;
        context_.report(event::Compared{overlap, mode});
        AnswerForm form = answerFormFor(request_, turn_.humanText, settings.judge);
        form.occasion = checkpoint_.transform(occasionOf).value_or("");
        std::string& advice = checkpoint_ ? advice_.secondLook : advice_.ofTurn;
        advice = adviceFor(answers_, mode, form, settings, plan_->adviceRoom);
        context_.needs.tokens += estimateTokens(advice);
        callJudge(std::move(form));
    });
}

/// Judge: one model writes the reply, with the advice if a panel has met.
void Pipeline::callJudge(AnswerForm form) {
    if (ended_)
        return;
    // A provider's Retry-After beyond this is passed on, for the client to wait out.
    constexpr Milliseconds longestJudgeRetry = std::chrono::seconds(60);
    const bool holds = holdsReply();
    Request request = holds ? request_ : std::move(request_);
    conversation_.restore(request, plan_->seating->actingModel(), advice_);
    if (!advice_.secondLook.empty() && !advice_.ofTurn.empty())
        addAdvice(request.messages, advice_.ofTurn);
    judge_ = std::make_unique<Judge>(
        context_, Judge::Order{plan_->seating->acting, plan_->seating->actingModel(), std::move(request),
                               advice_.secondLook.empty() ? advice_.ofTurn : advice_.secondLook, std::move(form),
                               route() == Route::Direct, std::min(timeLeft(), longestJudgeRetry)});
    connect(judge_.get(), &Judge::delta, this, [this, holds](const Delta& piece) {
        if (streaming_)
            deadline_.reset();
        if (holds)
            heldDeltas_.push_back(piece);
        else if (!ended_)
            emit delta(piece);
    });
    connect(judge_.get(), &Judge::finished, this, holds ? &Pipeline::review : &Pipeline::deliver);
    judge_->start();
}

/// Reply: remember what the next step needs, and answer the client.
void Pipeline::deliver(Result<Reply> result) {
    if (!result) {
        end(RunStatus::Failed, result);
        return;
    }
    std::optional<QFuture<bool>> saving =
        conversation_.remember(*result, judge_->model(), advice_, plan_->singleByName);
    if (plan_->seating->acting == Role::Judge)
        std::erase_if(result->parts, [](const Part& part) { return part.as<ReasoningPart>() != nullptr; });
    for (const Part& part : result->parts) {
        if (const auto* call = part.as<ToolCall>())
            context_.report(event::ToolCalled{{call->name, call->arguments}});
    }
    // A tool call is released only once the next step could go on after a restart.
    if (saving)
        saving->then(this, [this, result = std::move(result)](bool) { end(RunStatus::Succeeded, result); });
    else
        end(RunStatus::Succeeded, result);
}

} // namespace fusion
