// usage and status.
#include "app/commands/admin_call.h"
#include "app/commands/commands.h"
#include "core/budget/ledger_journal.h"
#include "core/config/file/document.h"
#include "core/gateway/endpoint.h"
#include "core/runs/progress.h"
#include "core/text/json_fields.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QDir>
#include <QUrl>

namespace fusion {
namespace {

constexpr std::array countColumns{"calls", "input_tokens", "cached_input_tokens", "output_tokens", "unpriced_calls"};
constexpr std::array dollarColumns{"cost_usd", "panel_cost_usd"};

double dollarsAt(const json::value& object, std::string_view key) {
    return numberAt(object, key).value_or(0);
}

Cost costAt(const json::value& object, const std::string& prefix = {}) {
    return {dollarsAt(object, prefix + "cost_usd"), fromJson<int>(member(object, prefix + "unpriced_calls"))};
}

void addUsage(json::value& sums, const json::value& row) {
    for (const char* name : countColumns)
        sums.as_object()[name] = integerAt(sums, name).value_or(0) + integerAt(row, name).value_or(0);
    for (const char* name : dollarColumns)
        sums.as_object()[name] = dollarsAt(sums, name) + dollarsAt(row, name);
}

/// Days come in their order, and anything else with the dearest first.
json::value usageBy(const std::string& by, const json::value& usage) {
    std::map<std::string_view, json::value> groups;
    json::value total = json::object();
    addUsage(total, nullptr);
    for (const json::value& row : arrayAt(usage, "data")) {
        addUsage(groups.try_emplace(stringAt(row, by), json::object{{by, stringAt(row, by)}}).first->second, row);
        addUsage(total, row);
    }
    json::array rows;
    for (const auto& group : groups)
        rows.push_back(group.second);
    if (by != "day")
        std::ranges::stable_sort(rows, std::greater(),
                                 [](const json::value& row) { return dollarsAt(row, "cost_usd"); });
    return {{"by", by},
            {"days", member(usage, "days")},
            {"data", rows},
            {"total", total},
            {"budget", member(usage, "budget")}};
}

std::string briefCost(const Cost& cost) {
    return (cost.unpricedCalls > 0 ? "≈" : "") + writtenDollars(cost.dollars);
}

std::string spentOfLimit(const json::value& budget, const std::string& window, std::string_view limit) {
    const std::string spent = briefCost(costAt(budget, window + '_'));
    const std::optional<double> most = numberAt(budget, limit);
    return most ? spent + " of " + writtenDollars(*most) : spent;
}

void printBudget(const json::value& budget) {
    const json::value& team = member(budget, "team");
    std::vector<std::vector<std::string>> rows{{"", "TODAY", "THIS MONTH"}};
    const auto add = [&](std::string name, const json::value& figures) {
        rows.push_back({std::move(name), spentOfLimit(figures, "day", "daily_cost_limit"),
                        spentOfLimit(figures, "month", "monthly_cost_limit")});
    };
    add(team.is_null() ? "this gateway" : std::format("team of {}", integerAt(team, "gateways").value_or(0)), budget);
    if (!team.is_null()) {
        rows.push_back({"this gateway", writtenDollars(dollarsAt(team, "own_day_cost_usd")),
                        writtenDollars(dollarsAt(team, "own_month_cost_usd"))});
    }
    for (const auto& key : fromJson<json::object>(member(budget, "keys")))
        add("key " + std::string(key.key()), key.value());
    printTable(rows);
    const std::string_view reason = stringAt(budget, "limit_reason");
    if (const std::string_view note = reason.empty() ? stringAt(team, "problem") : reason; !note.empty())
        printLine(note);
}

ExitStatus printUsage(const json::value& usage) {
    const std::string by(stringAt(usage, "by"));
    std::vector<std::vector<std::string>> rows{
        {toQString(by).toUpper().toStdString(), "CALLS", "TOKENS IN", "TOKENS OUT", "COST", "OF IT, WORKERS"}};
    const auto add = [&](std::string_view name, const json::value& row) {
        rows.push_back({name.empty() ? "(none)" : std::string(name), scalarText(member(row, "calls")),
                        scalarText(member(row, "input_tokens")), scalarText(member(row, "output_tokens")),
                        describeCost(costAt(row)), writtenDollars(dollarsAt(row, "panel_cost_usd"))});
    };
    for (const json::value& row : arrayAt(usage, "data"))
        add(stringAt(row, by), row);
    add(std::format("last {} days", integerAt(usage, "days").value_or(0)), member(usage, "total"));
    printTable(rows);
    printLine({});
    printBudget(member(usage, "budget"));
    return Done;
}

std::string describeStage(const json::value& run) {
    const std::map<std::string_view, std::string_view> words{
        {"route", "routing"}, {"advise", "advisers"}, {"draft", "drafting"},  {"review", "reviewers"},
        {"vote", "voters"},   {"pick", "picking"},    {"answer", "answering"}};
    const std::string_view stage = stringAt(run, "stage");
    std::string text(words.contains(stage) ? words.at(stage) : stage);
    if (const std::int64_t seats = integerAt(run, "seats").value_or(0); seats > 1)
        text += std::format(" {}/{}", integerAt(run, "seats_done").value_or(0), seats);
    return std::format("{} {} s", text, integerAt(run, "age_ms").value_or(0) / 1000);
}

/// A client's status line runs in its project, so that project's run comes first.
ExitStatus printStatusLine(const json::value& status) {
    const json::array& live = arrayAt(status, "live");
    const json::value& budget = member(status, "budget");
    const auto rank = [folder = QDir::currentPath().toStdString()](const json::value& run) {
        return std::pair(stringAt(run, "project") == folder, stringAt(run, "kind") != "side_job");
    };
    std::vector<std::string> parts{"fusion"};
    if (!live.empty())
        parts.push_back(describeStage(*std::ranges::max_element(live, {}, rank)));
    if (live.size() > 1)
        parts.back() += std::format(" (+{})", live.size() - 1);
    parts.push_back(spentOfLimit(budget, "day", "daily_cost_limit") + " today");
    if (boolAt(status, "paused") == true)
        parts.emplace_back("paused");
    else if (!stringAt(budget, "limit_reason").empty())
        parts.emplace_back(boolAt(budget, "refusing") == true ? "paid calls refused" : "panels off");
    printLine(joined(parts, " · "));
    return Done;
}

ExitStatus printStatus(const json::value& status) {
    printLine(
        std::format("{} at {}", boolAt(status, "paused") == true ? "Paused" : "Running", stringAt(status, "url")));
    std::vector<std::vector<std::string>> rows;
    for (const json::value& run : arrayAt(status, "live")) {
        rows.push_back({std::string(stringAt(run, "id")), std::string(stringAt(run, "route")), describeStage(run),
                        std::string(stringAt(run, "project"))});
    }
    if (!rows.empty())
        printTable(rows);
    for (const json::value& problem : arrayAt(status, "problems"))
        printLine("Warning: " + scalarText(problem));
    printLine({});
    printBudget(member(status, "budget"));
    return Done;
}

/// Between the calls of an agent that uses the panel as a tool, no gateway is running.
std::string spentTodayByJournal(const QString& dataFolder) {
    BudgetTally tally = LedgerJournal(dataFolder).read().tally.value_or(BudgetTally());
    tally.expire(SystemClock().now());
    return briefCost(tally.day.booked.cost);
}

} // namespace

int runUsage(const Invocation& invocation) {
    const std::string by = invocation.has("by") ? invocation.value("by").toStdString() : "day";
    if (!QStringList{"day", "model", "project", "key"}.contains(toQString(by)))
        return reportFailure(invalidRequest(std::format("--by takes day, model, project or key, not “{}”.", by)));
    const auto show = invocation.has("json") ? printJson : printUsage;
    return callGateway(invocation,
                       {.path = "/admin/usage?days=" + QUrl::toPercentEncoding(invocation.value("days")).toStdString(),
                        .read = [&](const json::value& usage) { return show(usageBy(by, usage)); },
                        .needsSameSettings = false});
}

/// It starts no gateway of its own: a status line asks every few seconds.
int runStatus(const Invocation& invocation) {
    const bool line = invocation.has("line");
    if (!runningEndpoint(invocation.options.dataFolder)) {
        const std::string spent = spentTodayByJournal(invocation.options.dataFolder);
        printLine(line ? std::format("fusion · {} today · gateway off", spent)
                       : std::format("The gateway is not running. It has spent {} today.", spent));
        return line ? Done : Failed;
    }
    return callGateway(
        invocation,
        {.path = "/admin/status", .read = line ? printStatusLine : printStatus, .needsSameSettings = false});
}

} // namespace fusion
