#include "core/fusion/panel_budget.h"

#include "core/budget/prices.h"
#include "core/chat/tokens.h"

namespace fusion {

std::vector<PlannedCall> plannedCalls(const Seating& seating, const AskWorkers& round, const RunContext& context,
                                      const Request& request) {
    constexpr std::int64_t instructions = 500;
    const std::int64_t longest = context.settings->panel.maxTokens;
    const std::int64_t usual = std::min<std::int64_t>(longest, 1000);
    const std::int64_t question = context.needs.tokens + attachmentTokens(request) + instructions;
    const std::int64_t workers = std::ssize(seating.workers);
    std::vector<PlannedCall> calls;
    for (const auto& [seat, model] : seating.workers) {
        const std::int64_t shown = std::min(question, model.contextWindow.value_or(question));
        calls.push_back(
            {seat.name, model, {.input = shown, .output = usual}, {shown, seat.answers ? request.maxTokens : longest}});
    }
    if (seating.workers.front().seat.answers) {
        if (round.kind != RoundKind::Pick)
            return {calls.begin() + std::min<std::int64_t>(round.first, workers),
                    calls.begin() + std::min<std::int64_t>(round.first + round.count, workers)};
        return {{role::judge,
                 seating.acting->model,
                 {.input = question + usual * workers, .output = usual},
                 {question + longest * workers, longest}}};
    }
    if (seating.acting) {
        // The judge's analysis comes on top of what the client allows.
        const auto verdict = request.maxTokens.transform(
            [&](std::int64_t most) { return std::min<std::int64_t>(most, INT_MAX) + longest; });
        calls.push_back({seating.acting->seat.name,
                         seating.acting->model,
                         {.input = question + usual * workers, .output = usual},
                         {question + longest * workers, verdict}});
    }
    return calls;
}

std::optional<std::string> budgetObstacle(const RunContext& context, const std::vector<PlannedCall>& calls) {
    const BudgetStatus budget = context.services.budget.status();
    const bool pastMark = !budget.limitReason.empty() && !(context.trial && budget.onlyCallLimit);
    const bool free = !calls.empty() && std::ranges::all_of(calls, isFree, &PlannedCall::model);
    return pastMark && (budget.onlyCallLimit || !free) ? budget.limitReason
                                                       : context.services.budget.shortfall(calls, context.keyName);
}

} // namespace fusion
