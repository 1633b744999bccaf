#include "core/fusion/run_plan.h"

#include "core/budget/prices.h"
#include "core/fusion/routing/model_names.h"
#include "core/fusion/routing/router.h"
#include "core/text/text.h"
#include "core/upstream/models/model_registry.h"

namespace fusion {
namespace {

RouteDecision decideRoute(const NamedModel& named, const Turn& turn, std::optional<Route> routeOverride,
                          const RouterSettings& settings) {
    if (named.route == Route::Direct)
        return {Route::Direct, RouteRule::RequestedModel};
    if (turn.kind != RequestKind::HumanTurn)
        return {Route::Single, turn.sideJob ? RouteRule::SideJob : RouteRule::ToolStep};
    if (named.route)
        return {*named.route, RouteRule::RequestedModel};
    if (routeOverride)
        return {*routeOverride, RouteRule::Override};
    return routeText(turn.humanText, settings);
}

/// In a tool loop the route decides only whether the panel meets: "go ahead" must not hand the work to a
/// weaker model.
Role actingRole(const RunPlan& plan, const Turn& turn, bool hasTools) {
    if (plan.singleByName || (turn.sideJob && turn.sideJob->cheap))
        return Role::Single;
    return isFused(plan.routed.route) || hasTools || turn.kind != RequestKind::HumanTurn ? Role::Judge : Role::Single;
}

void downgrade(RunPlan& plan, std::string reason) {
    plan.routed.route = Route::Single;
    plan.routed.downgradeReason = std::move(reason);
}

std::vector<PlannedCall> plannedCalls(const Seating& seating, const RunContext& context, const Request& request) {
    constexpr std::int64_t instructions = 500;
    const std::int64_t longest = context.settings->panel.maxTokens;
    const std::int64_t usual = std::min<std::int64_t>(longest, 1000);
    const std::int64_t question = context.needs.tokens + instructions;
    const std::int64_t workers = std::ssize(workerRoles);
    // The judge's analysis comes on top of what the client allows.
    const auto verdict =
        request.maxTokens.transform([&](std::int64_t most) { return std::min<std::int64_t>(most, INT_MAX) + longest; });
    std::vector<PlannedCall> calls;
    for (const auto& [role, model] : seating.models) {
        const std::int64_t shown = std::min(question, model.contextWindow.value_or(question));
        const bool worker = isWorker(role);
        calls.push_back({std::string(nameOf(role)),
                         model,
                         {.input = worker ? shown : question + usual * workers, .output = usual},
                         worker ? CallSize{shown, longest} : CallSize{question + longest * workers, verdict}});
    }
    return calls;
}

/// Downgrades a panel that is past the budget's mark or cannot be paid as a whole, and tells whether it did.
bool downgradeForBudget(RunPlan& plan, const RunContext& context, const Request& request) {
    // An evaluation's forecast is of the arm as it was asked for.
    if (!isFused(plan.routed.route) || (context.trial && context.runId.empty()))
        return false;
    const BudgetStatus budget = context.services.budget.status();
    const bool pastMark = !budget.limitReason.empty() && !(context.trial && budget.onlyCallLimit);
    if (plan.seating)
        plan.calls = plannedCalls(*plan.seating, context, request);
    const bool free = plan.seating && std::ranges::all_of(plan.calls, isFree, &PlannedCall::model);
    const std::optional<std::string> reason = pastMark && (budget.onlyCallLimit || !free)
                                                  ? budget.limitReason
                                                  : context.services.budget.shortfall(plan.calls);
    if (reason)
        downgrade(plan, *reason);
    return reason.has_value();
}

/// Advice is shortened to fit. With too little room for that, the judge acts alone.
void checkSize(RunPlan& plan, const RunContext& context, const Request& request) {
    constexpr std::int64_t leastUsefulAdvice = 900;
    constexpr std::int64_t roomForReply = 4096;
    const ModelInfo& judge = plan.seating->actingModel();
    if (!judge.contextWindow)
        return;
    const std::int64_t window = *judge.contextWindow;
    plan.adviceRoom =
        window - context.needs.tokens - std::min({request.maxTokens.value_or(window), roomForReply, window / 4});
    if (context.needs.tokens > window) {
        plan.seating = std::unexpected(contextOverflow(context.needs.tokens, window));
    } else if (*plan.adviceRoom < leastUsefulAdvice) {
        downgrade(plan,
                  Text::tr("The conversation leaves no room for advice in the context window of %1.").arg(judge.name));
        plan.seating = seatModels(context, false, Role::Judge, judge.name);
    }
}

} // namespace

Result<RunPlan> planRun(const RunContext& context, const Request& request, const Turn& turn,
                        const Conversation& conversation, std::optional<Route> routeOverride) {
    Result<NamedModel> named = resolveModelName(request.model, *context.services.registry.models(), *context.settings);
    if (!named)
        return std::unexpected(named.error());
    const RouteDecision decision = decideRoute(*named, turn, routeOverride, context.settings->router);
    RunPlan plan{.routed = {decision, decision.route}, .singleByName = named->route == Route::Single};

    if (named->model && context.settings->provider(named->model->provider)) {
        plan.seating = seatDirectly(std::move(*named->model));
        return plan;
    }
    const auto seat = [&] {
        return seatModels(context, isFused(plan.routed.route), actingRole(plan, turn, !request.tools.empty()),
                          conversation.actingModel(plan.singleByName));
    };
    plan.seating = seat();
    if (downgradeForBudget(plan, context, request)) {
        // An evaluation would pay for an answer that it cannot score.
        if (context.trial && context.settings->budget.onLimit == OnLimit::Refuse)
            return std::unexpected(limitReached(plan.routed.downgradeReason));
        plan.seating = seat();
    }
    if (plan.seating && isFused(plan.routed.route))
        checkSize(plan, context, request);
    return plan;
}

RunPlan planCheckpoint(const RunContext& context, const Request& request, const RunPlan& step,
                       const Checkpoint& checkpoint) {
    RunPlan plan{.routed = {{checkpoint.route, checkpoint.rule}, checkpoint.route}};
    const auto acting = context.seated.find(Role::Judge);
    plan.seating = seatModels(context, true, Role::Judge,
                              acting == context.seated.end() ? step.seating->actingModel().name : acting->second);
    if (!downgradeForBudget(plan, context, request) && plan.seating)
        checkSize(plan, context, request);
    // The step can go on without the panel, so nothing here may fail it.
    if (!plan.seating)
        downgrade(plan, plan.seating.error().message);
    if (!isFused(plan.routed.route))
        plan.seating = step.seating;
    return plan;
}

bool needsModelLists(std::string_view requestedModel, const Settings& settings) {
    const auto namesProvider = [&](std::string_view name) {
        return name.contains('/') && settings.provider(name.substr(0, name.find('/')));
    };
    const bool allPinned =
        std::ranges::all_of(settings.roles, [&](const auto& role) { return namesProvider(role.second.model); });
    return !namesProvider(requestedModel) && !(allPinned && resolveModelName(requestedModel, {}, settings));
}

} // namespace fusion
