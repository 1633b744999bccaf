#include "core/fusion/run_plan.h"

#include "core/chat/tokens.h"
#include "core/fusion/panel_budget.h"
#include "core/fusion/routing/model_names.h"
#include "core/fusion/routing/router.h"
#include "core/text/text.h"
#include "core/upstream/models/model_registry.h"
#include "core/upstream/models/model_strength.h"

namespace fusion {
namespace {

RouteDecision decideRoute(const NamedModel& named, const Turn& turn, bool hasTools, const RunContext& context) {
    if (named.route == route::direct)
        return {route::direct, RouteRule::RequestedModel};
    if (turn.kind != RequestKind::HumanTurn)
        return {route::single, turn.sideJob ? RouteRule::SideJob : RouteRule::ToolStep};
    if (named.route)
        return {*named.route, RouteRule::RequestedModel};
    if (context.routeOverride && context.settings->panelNamed(*context.routeOverride))
        return {*context.routeOverride, RouteRule::Override};
    return hasTools ? routeAgentText(turn.humanText, turn.followUp, *context.settings)
                    : routeText(turn.humanText, *context.settings);
}

/// A panel that the settings have lost since its turn began leaves the turn to one model.
const PanelSpec& panelOf(const std::string& name, const Settings& settings) {
    const PanelSpec* panel = settings.panelNamed(name);
    return panel ? *panel : *settings.panelNamed(route::single);
}

bool hasOwnModels(const PanelSpec& panel) {
    const auto isShared = [](std::string_view seat) {
        return seat.empty() || seat == autoSeat || std::ranges::contains(role::builtIn, seat);
    };
    return !isShared(panel.judge) || !std::ranges::all_of(panel.workers, isShared);
}

/// Who answers when no workers meet. In a tool loop the route decides only whether they do: "go ahead" must not hand
/// the work to a weaker model. A panel with models of its own keeps the request among them.
SeatSpec loneSeat(const RunPlan& plan, const Turn& turn, const Request& request, const std::string& winner,
                  const Settings& settings) {
    const PanelSpec& panel = panelOf(plan.turnRoute, settings);
    if (plan.singleByName || (turn.sideJob && turn.sideJob->cheap && !hasOwnModels(panel)))
        return roleSeat(role::single, settings);
    std::vector<SeatSpec> seats = panelSeats(panel, settings);
    auto seat = std::ranges::find(seats, winner, &SeatSpec::name);
    if (seat == seats.end()) {
        if (panel.name == route::single ||
            (panel.judge == role::judge && !panel.workers.empty() && !hasOwnModels(panel))) {
            const bool lesser = turn.sideJob ? namesLesserTier(request.model) && !settings.panelNamed(request.model)
                                             : turn.kind == RequestKind::HumanTurn && request.tools.empty();
            return roleSeat(lesser ? role::single : role::judge, settings);
        }
        seat = panel.judge.empty() ? seats.begin() : seats.end() - 1;
    }
    if (seat->worker)
        return {role::judge, std::move(seat->role), seat->bonus};
    return *seat;
}

void downgrade(RunPlan& plan, std::string reason) {
    plan.routed.route = route::single;
    plan.routed.downgradeReason = std::move(reason);
}

std::optional<std::string> obstacleInBudget(RunPlan& plan, const RunContext& context, const Request& request) {
    // An evaluation's forecast is of the arm as it was asked for.
    if (context.trial && context.runId.empty())
        return std::nullopt;
    if (plan.seating)
        plan.calls = plannedCalls(*plan.seating, {.count = 2}, context, request);
    return budgetObstacle(context, plan.calls);
}

void leaveJudgeAlone(RunPlan& plan, const RunContext& context, std::string reason) {
    downgrade(plan, std::move(reason));
    const auto [seat, judge] = *plan.seating->acting;
    plan.seating = seatModels(context, {seat}, judge.name);
}

/// Advice is shortened to fit. With too little room for that, the judge acts alone.
void checkSize(RunPlan& plan, const RunContext& context, const Request& request) {
    constexpr std::int64_t leastUsefulAdvice = 900;
    constexpr std::int64_t roomForReply = 4096;
    if (!plan.seating || plan.seating->workers.empty() || plan.seating->workers.front().seat.answers ||
        !plan.seating->acting->model.contextWindow)
        return;
    const auto& judge = plan.seating->acting->model;
    const std::int64_t window = *judge.contextWindow;
    plan.adviceRoom =
        window - context.needs.tokens - std::min({request.maxTokens.value_or(window), roomForReply, window / 4});
    if (context.needs.tokens > window) {
        plan.seating = std::unexpected(contextOverflow(context.needs.tokens, window));
    } else if (*plan.adviceRoom < leastUsefulAdvice) {
        leaveJudgeAlone(
            plan, context,
            Text::tr("The conversation leaves no room for advice in the context window of %1.").arg(judge.name));
    }
}

/// A cascade is there to save money. It meets all the same in an evaluation, or if the user has named a worker.
void checkSaving(RunPlan& plan, const RunContext& context) {
    if (!plan.seating || !plan.seating->acting || context.trial)
        return;
    double workersPrice = 0;
    for (const auto& [seat, model] : plan.seating->workers) {
        if (!isCascadeWorker(seat) || !seat.role.models.empty() || !model.price)
            return;
        workersPrice += blendedPrice(*model.price);
    }
    const auto& judge = plan.seating->acting->model;
    if (judge.price && workersPrice > blendedPrice(*judge.price)) {
        leaveJudgeAlone(
            plan, context,
            Text::tr("A cascade's workers would cost more than %1 does, so it answers alone.").arg(judge.name));
    }
}

/// The advisers are those of the turn's panel, or those of fusion-fast if it has none.
RunPlan planCheckpoint(const RunContext& context, const Request& request, RunPlan plan, RouteRule rule) {
    const Settings& settings = *context.settings;
    const Seating step = *plan.seating;
    const PanelSpec* panel = &panelOf(plan.turnRoute, settings);
    if (panel->strategy.workerJob != WorkerJob::Advise)
        panel = settings.panelNamed(route::fast);
    if (step.workers.empty())
        plan.routed = {{panel->name, rule}, panel->name};
    plan.limits = panel->limits;

    std::vector<SeatSpec> seats = workerSeats(*panel, settings);
    seats.push_back(step.acting->seat);
    const auto acting = context.seated.find(step.acting->seat.name);
    plan.seating =
        seatModels(context, seats, acting == context.seated.end() ? step.acting->model.name : acting->second);
    if (const auto obstacle = obstacleInBudget(plan, context, request))
        downgrade(plan, *obstacle);
    else
        checkSize(plan, context, request);
    // The step can go on without the panel, so nothing here may fail it.
    if (!plan.seating)
        downgrade(plan, plan.seating.error().message);
    if (!plan.routed.downgradeReason.empty())
        plan.seating = Seating{.acting = step.acting};
    return plan;
}

} // namespace

Turn turnOf(const Request& request, const Settings& settings) {
    Turn turn = readTurn(request, settings.router.scope);
    if (!turn.sideJob || turn.sideJob->name != "probe" || turn.humanText.empty())
        return turn;
    const Result<NamedModel> named = resolveModelName(request.model, {}, settings);
    if (named && named->route && panelOf(*named->route, settings).strategy.workersAnswer()) {
        turn.kind = RequestKind::HumanTurn;
        turn.sideJob.reset();
    }
    return turn;
}

Result<RunPlan> planRun(RunContext& context, const Request& request, const Turn& turn,
                        const Conversation& conversation) {
    const Settings& settings = *context.settings;
    Result<NamedModel> named = resolveModelName(request.model, *context.services.registry.models(), settings);
    if (!named)
        return std::unexpected(named.error());
    const auto holdsImage = [](const Message& message) { return showsPictures(message.parts); };
    context.needs = {!request.tools.empty(), estimateTokens(request),
                     std::ranges::any_of(request.messages, holdsImage)};
    const RouteDecision decision = decideRoute(*named, turn, !request.tools.empty(), context);
    RunPlan plan{.routed = {decision, decision.route},
                 .panel = settings.panelNamed(route::single),
                 .turnRoute = context.humanTurn
                                  ? decision.route
                                  : conversation.turnRoute().value_or(named->route.value_or(route::single)),
                 .singleByName = named->route == route::single};
    if (named->model && settings.provider(named->model->provider)) {
        plan.seating = seatDirectly(std::move(*named->model));
        return plan;
    }

    const PanelSpec& panel = panelOf(plan.turnRoute, settings);
    const std::optional<std::string> kept = conversation.actingModel(plan.singleByName);
    const auto seatAlone = [&] {
        const SeatSpec seat = loneSeat(plan, turn, request, conversation.winningSeat(), settings);
        // The conversation's acting model would move such a side job up to a dearer tier.
        return seatModels(context, {seat}, turn.sideJob && seat.name == role::single ? std::nullopt : kept);
    };
    if (!context.humanTurn || panel.workers.empty()) {
        plan.seating = seatAlone();
    } else {
        plan.seating = seatModels(context, panelSeats(panel, settings), kept);
        if (const auto obstacle = obstacleInBudget(plan, context, request)) {
            // An evaluation would pay for an answer that it cannot score.
            if (context.trial && settings.budget.onLimit == OnLimit::Refuse)
                return std::unexpected(limitReached(*obstacle));
            downgrade(plan, *obstacle);
            plan.seating = seatAlone();
        } else {
            checkSaving(plan, context);
            checkSize(plan, context, request);
        }
    }
    if (plan.routed.downgradeReason.empty()) {
        plan.panel = &panel;
        plan.limits = panel.limits;
        // A panel without advisers borrows those of fusion-fast, unless it has models of its own.
        plan.allowsCheckpoints =
            !plan.singleByName && (panel.strategy.workerJob == WorkerJob::Advise || !hasOwnModels(panel));
    }
    return plan;
}

void reportPlan(const RunContext& context, RunPlan& plan) {
    context.report(plan.routed);
    if (!plan.seating)
        return;
    context.report(event::Assigned{std::exchange(plan.seating->assignment, {})});
    for (const std::string& warning : plan.seating->warnings)
        context.report(event::Warned{warning});
}

bool conveneWorkers(RunContext& context, const Request& request, RunPlan& plan, const AskWorkers& step) {
    if (const std::optional<RouteRule> checkpoint = step.checkpoint) {
        const std::vector<std::string> warned = plan.seating->warnings;
        plan = planCheckpoint(context, request, plan, *checkpoint);
        std::erase_if(plan.seating->warnings,
                      [&](const auto& warning) { return std::ranges::contains(warned, warning); });
        reportPlan(context, plan);
    }
    if (plan.seating->workers.empty())
        return false;
    if (plan.seating->workers.front().seat.answers) {
        plan.reservation.reset();
        plan.calls = plannedCalls(*plan.seating, step, context, request);
        if (const auto shortfall = context.services.budget.shortfall(plan.calls, context.keyName)) {
            context.report(event::Warned{*shortfall});
            return false;
        }
    }
    for (const auto& [seat, model] : plan.seating->workers)
        context.seated.try_emplace(seat.name, model.name);
    context.local = std::ranges::all_of(plan.calls, [](const PlannedCall& call) { return call.model.local; });
    context.counted = !context.trial;
    if (!plan.reservation)
        plan.reservation = context.services.budget.reserve(context.purposeOf({}), plan.calls);
    return true;
}

bool needsModelLists(std::string_view requestedModel, const Settings& settings) {
    const auto namesProvider = [&](std::string_view name) {
        return name.contains('/') && settings.provider(name.substr(0, name.find('/')));
    };
    const auto isPinned = [&](const SeatSpec& seat) {
        return !seat.role.models.empty() && std::ranges::all_of(seat.role.models, namesProvider);
    };
    if (namesProvider(requestedModel))
        return false;
    const Result<NamedModel> named = resolveModelName(requestedModel, {}, settings);
    const PanelSpec* panel = named ? settings.panelNamed(named->route.value_or("")) : nullptr;
    return !named || !std::ranges::all_of(builtInSeats(settings), isPinned) ||
           (panel && !std::ranges::all_of(panelSeats(*panel, settings), isPinned));
}

} // namespace fusion
