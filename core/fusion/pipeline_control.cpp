// What surrounds a pipeline's stages: how it begins, waits, reports, runs out of time and ends.
#include "core/fusion/memory/kept_answers.h"
#include "core/fusion/pipeline.h"
#include "core/text/text.h"
#include "core/upstream/models/model_registry.h"

namespace fusion {
namespace {

using namespace std::chrono_literals;

// Clients give up soon after these: the first is to the whole reply, the second to a stream's first content.
constexpr Milliseconds plainDeadline = 280s;
constexpr Milliseconds streamDeadline = 570s;

} // namespace

Pipeline::Pipeline(const Services& services, Order order)
    : request_(std::move(order.request)), client_(std::move(order.client)), routeOverride_(order.routeOverride),
      startedAt_(services.clock.now()), startTime_(services.clock.steadyNow()),
      context_{services, std::move(order.settings), std::move(order.runId)},
      turn_(readTurn(request_, context_.settings->router.scope)), conversation_(context_, request_, turn_) {
    context_.humanTurn = turn_.kind == RequestKind::HumanTurn;
    context_.trial = order.trial;
    context_.counted = context_.humanTurn && !order.trial;
    streaming_ = request_.stream;
    context_.report = [this](RunEvent::What what) {
        if (!ended_)
            emit happened({runId(), context_.services.clock.steadyNow() - startTime_, std::move(what)});
    };
}

Pipeline::~Pipeline() = default;

std::optional<Route> Pipeline::route() const {
    return plan_ ? std::optional(plan_->routed.route) : std::nullopt;
}

Milliseconds Pipeline::timeLeft() const {
    return (streaming_ ? streamDeadline : plainDeadline) - (context_.services.clock.steadyNow() - startTime_);
}

void Pipeline::armDeadline() {
    deadline_ = context_.services.clock.after(timeLeft(), [this] {
        cancel({ErrorKind::Timeout, 504,
                Text::tr("The panel and the judge took more than %1 s. Ask for a stream, or choose quicker models.")
                    .arg((streaming_ ? streamDeadline : plainDeadline) / 1s)},
               RunStatus::Failed);
    });
}

void Pipeline::announce() {
    if (std::exchange(announced_, true))
        return;
    context_.report(event::Started{{.startedAt = startedAt_,
                                    .kind = turn_.kind,
                                    .sideJob = turn_.sideJob ? turn_.sideJob->name : "",
                                    .conversationId = turn_.ids.conversation,
                                    .turnId = conversation_.turnId(),
                                    .step = conversation_.step(),
                                    .client = client_,
                                    .protocol = std::string(nameOf(request_.origin)),
                                    .requestedModel = request_.model,
                                    .question = turn_.humanText,
                                    .stream = request_.stream,
                                    .toolCount = static_cast<int>(request_.tools.size()),
                                    .settingsVersion = context_.settings->version}});
}

void Pipeline::awaitModels() {
    announce();
    ModelRegistry& registry = context_.services.registry;
    if (!registry.loading() || !needsModelLists(request_.model, *context_.settings)) {
        plan();
        return;
    }
    wait_ = context_.services.clock.after(longestWaitForLists, [this] { plan(); });
    connect(&registry, &ModelRegistry::changed, this, [this, &registry] {
        if (!registry.loading())
            plan();
    });
}

void Pipeline::reportPlan() {
    context_.report(plan_->routed);
    if (!plan_->seating)
        return;
    context_.report(event::Assigned{std::exchange(plan_->seating->assignment, {})});
    for (const std::string& warning : plan_->seating->warnings)
        context_.report(event::Warned{warning});
}

void Pipeline::judgeNow() {
    hurried_ = true;
    if (panel_)
        panel_->cutOff();
}

void Pipeline::cancel(Error reason, RunStatus status) {
    announce();
    if (panel_) {
        panel_->cancel();
        answers_ = panel_->answers();
    }
    if (judge_ && status == RunStatus::Failed)
        judge_->stop(StageState::Failed, reason);
    else if (judge_)
        judge_->stop(StageState::Cancelled);
    end(status, std::unexpected(std::move(reason)));
}

void Pipeline::end(RunStatus status, const Result<Reply>& result) {
    if (ended_)
        return;
    reservation_.reset();
    if (result)
        context_.services.keptAnswers.forget(questionKey_);
    else if (std::ssize(answers_) >= std::max(1, context_.settings->panel.minWorkers))
        context_.services.keptAnswers.keep(questionKey_, answers_);
    context_.report(event::Ended{status, result ? std::nullopt : std::optional(result.error())});
    ended_ = true;
    emit finished(result);
}

} // namespace fusion
