#include "core/server/status_routes.h"

#include "core/budget/budget.h"
#include "core/runs/run_history.h"
#include "core/server/http_response.h"
#include "core/text/json_fields.h"
#include "core/text/text.h"
#include "core/time/calendar.h"
#include "core/upstream/models/model_registry.h"

namespace fusion {
namespace {

json::value windowToJson(const BudgetWindow& window) {
    return {{"used", window.used},
            {"limit", window.limit},
            {"downgrade_at", window.mark},
            {"resets_at", toJson(window.resetsAt.transform(isoTime))}};
}

json::value budgetToJson(const BudgetStatus& budget) {
    json::object keys;
    for (const auto& [name, key] : budget.keys)
        keys[name] = {
            {"day_cost_usd", key.day}, {"month_cost_usd", key.month}, {"daily_cost_limit", toJson(key.limit)}};
    json::value team;
    if (budget.team) {
        team = {{"gateways", budget.team->gateways},
                {"own_day_cost_usd", budget.team->ownDayDollars},
                {"own_month_cost_usd", budget.team->ownMonthDollars},
                {"problem", budget.team->problem}};
    }
    return {{"hour", windowToJson(budget.hour)},
            {"day", windowToJson(budget.day)},
            {"reserved", budget.reserved},
            {"reserved_usd", budget.held.dollars},
            {"day_cost_usd", budget.dayCost.dollars},
            {"day_unpriced_calls", budget.dayCost.unpricedCalls},
            {"day_tokens", budget.dayTokens},
            {"month_cost_usd", budget.monthCost.dollars},
            {"month_unpriced_calls", budget.monthCost.unpricedCalls},
            {"month_resets_at", isoTime(budget.monthEnd)},
            {"daily_cost_limit", toJson(budget.costLimit)},
            {"monthly_cost_limit", toJson(budget.monthlyCostLimit)},
            {"limit_reason", budget.limitReason},
            {"refusing", budget.refusing},
            {"keys", std::move(keys)},
            {"team", std::move(team)}};
}

json::value liveRunToJson(const Run& run, WallTime now) {
    json::object live{{"id", run.id},
                      {"kind", nameOf(run.origin.kind)},
                      {"project", run.origin.project},
                      {"route", run.route},
                      {"age_ms", (now - run.origin.startedAt).count()},
                      {"stage", "route"}};
    if (!run.rounds.empty()) {
        const Round& round = run.rounds.back();
        live["stage"] = nameOf(round.kind);
        live["seats"] = round.seats.size();
        live["seats_done"] = std::ranges::count_if(round.seats, [&](const std::string& name) {
            const Seat* seat = run.seat(name);
            return seat && seat->endedAt;
        });
    }
    return live;
}

json::value usageRowToJson(const UsageRow& row) {
    return {{"day", row.day},
            {"model", row.model},
            {"role", row.role},
            {"project", row.project},
            {"key", row.keyName},
            {"calls", row.calls},
            {"input_tokens", row.usage.input},
            {"cached_input_tokens", row.usage.cachedInput},
            {"output_tokens", row.usage.output},
            {"cost_usd", row.cost.dollars},
            {"panel_cost_usd", row.byWorker ? row.cost.dollars : 0.0},
            {"unpriced_calls", row.cost.unpricedCalls}};
}

} // namespace

void serveStatus(Backend& backend, HttpResponse& reply, std::string_view) {
    json::object status = backend.describeGateway();
    status["settings_version"] = backend.settings->version;
    status["models"] = backend.registry.models()->size();
    status["budget"] = budgetToJson(backend.budget.status());
    json::array& live = status["live"].emplace_array();
    for (const Run* run : backend.history.liveRuns())
        live.push_back(liveRunToJson(*run, backend.clock.now()));
    reply.send(status);
}

void serveUsage(Backend& backend, HttpResponse& reply, std::string_view) {
    constexpr int usualDays = 30;
    constexpr int mostDays = 3660;
    const QString written = toQString(reply.head().parameter("days"));
    const int days = written.isEmpty() ? usualDays : written.toInt();
    if (days < 1 || days > mostDays)
        return reply.fail(invalidRequest(Text::tr("days must be a whole number from 1 to %1.").arg(mostDays), "days"));
    backend.budget.usage(days).then(&reply, [&backend, &reply, days](const std::vector<UsageRow>& rows) {
        backend.budget.whenTeamIsKnown(reply, [&backend, &reply, days, rows] {
            json::array data;
            std::ranges::transform(rows, std::back_inserter(data), usageRowToJson);
            reply.send(json::object{
                {"days", days}, {"data", std::move(data)}, {"budget", budgetToJson(backend.budget.status())}});
        });
    });
}

} // namespace fusion
