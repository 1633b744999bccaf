#include "core/fusion/run_plan.h"

#include "core/budget/budget.h"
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

Error budgetRefusal(const BudgetStatus& budget, WallTime now) {
    return {.kind = ErrorKind::NoCredit,
            .status = 429,
            .message = Text::tr("%1 Raise the limit, set budget.on_limit to downgrade, or wait for the day to reset.")
                           .arg(budget.limitReason),
            .retryAfter = budget.day.resetsAt.transform(
                [&](WallTime reset) { return std::chrono::ceil<std::chrono::seconds>(reset - now); })};
}

void downgrade(RunPlan& plan, std::string reason) {
    plan.routed.route = Route::Single;
    plan.routed.downgradeReason = std::move(reason);
}

void checkBudget(RunPlan& plan, const RunContext& context, const BudgetStatus& budget) {
    if (isFused(plan.routed.route) && !budget.limitReason.empty() && !(context.trial && budget.onlyCallLimit))
        downgrade(plan, budget.limitReason);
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

    const BudgetStatus budget = context.services.budget.status();
    if (budget.refusing)
        return std::unexpected(budgetRefusal(budget, context.services.clock.now()));
    checkBudget(plan, context, budget);

    if (named->model && context.settings->provider(named->model->provider)) {
        plan.seating = seatDirectly(std::move(*named->model));
        return plan;
    }
    plan.seating = seatModels(context, isFused(plan.routed.route), actingRole(plan, turn, !request.tools.empty()),
                              conversation.actingModel(plan.singleByName));
    if (plan.seating && isFused(plan.routed.route))
        checkSize(plan, context, request);
    return plan;
}

RunPlan planCheckpoint(const RunContext& context, const Request& request, const RunPlan& step,
                       const Checkpoint& checkpoint) {
    RunPlan plan{.routed = {{checkpoint.route, checkpoint.rule}, checkpoint.route}};
    checkBudget(plan, context, context.services.budget.status());
    if (isFused(plan.routed.route)) {
        const auto acting = context.seated.find(Role::Judge);
        plan.seating = seatModels(context, true, Role::Judge,
                                  acting == context.seated.end() ? step.seating->actingModel().name : acting->second);
        if (plan.seating)
            checkSize(plan, context, request);
        // The step can go on without the panel, so nothing here may fail it.
        if (!plan.seating)
            downgrade(plan, plan.seating.error().message);
    }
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
