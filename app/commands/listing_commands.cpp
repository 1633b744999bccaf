// models and runs.
#include "app/commands/admin_call.h"
#include "app/commands/commands.h"
#include "core/runs/progress.h"
#include "core/runs/run_json.h"
#include "core/text/json_fields.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "core/time/calendar.h"

#include <QUrl>

namespace fusion {
namespace {

std::string cell(const json::value& object, std::string_view key) {
    const json::value& value = member(object, key);
    if (value.is_null())
        return "?";
    return value.is_string() ? std::string(value.as_string()) : writeJson(value);
}

std::string secondsText(Milliseconds time) {
    return std::format("{:.1f} s", std::chrono::duration<double>(time).count());
}

ExitStatus printModels(const json::value& list) {
    std::vector<std::vector<std::string>> rows{{"MODEL", "FAMILY", "MAKER", "CONTEXT", "$/M IN", "$/M OUT", "STATE"}};
    for (const json::value& model : arrayAt(list, "data")) {
        const auto price = [&](std::string_view key) {
            const std::optional<double> dollars = numberAt(member(model, "price"), key);
            return dollars ? std::format("{:.4g}", *dollars) : "?";
        };
        const std::string use = boolAt(model, "enabled") == false ? "disabled" : cell(model, "health");
        rows.push_back({cell(model, "name"), cell(model, "family"), cell(model, "maker"), cell(model, "context_window"),
                        price("input"), price("output"), boolAt(model, "chat") == false ? "not for chat" : use});
    }
    if (rows.size() > 1)
        printTable(rows);
    else
        printNote("There are no models. Add a provider, or try --demo.");
    const json::object& errors = list.at("errors").as_object();
    for (const auto& [provider, error] : errors)
        printNote(std::format("{}: {}", std::string_view(provider), std::string_view(error.as_string())));
    return errors.empty() ? Done : Failed;
}

ExitStatus printRuns(const json::value& list) {
    std::vector<std::vector<std::string>> rows{{"ID", "STATUS", "ROUTE", "TIME", "COST", "QUESTION"}};
    for (const json::value& run : arrayAt(list, "data")) {
        constexpr qsizetype longestTitle = 50;
        const Cost cost{numberAt(member(run, "cost"), "usd").value_or(0),
                        fromJson<int>(member(member(run, "cost"), "unpriced_calls"))};
        rows.push_back({cell(run, "id"), cell(run, "status"), cell(run, "route"),
                        secondsText(fromJson<Milliseconds>(member(run, "latency_ms"))), describeCost(cost),
                        toQString(stringAt(run, "title")).simplified().left(longestTitle).toStdString()});
    }
    if (rows.size() > 1)
        printTable(rows);
    else
        printNote("There are no runs yet.");
    return Done;
}

ExitStatus printRun(const json::value& document) {
    const Result<Run> run = runFromJson(document);
    if (!run)
        return reportFailure(run.error());
    std::vector<std::vector<std::string>> rows{
        {"run", run->id},
        {"started", toDateTime(run->origin.startedAt).toString("yyyy-MM-dd hh:mm:ss").toStdString()},
        {"status", std::format("{} after {}", nameOf(run->status), secondsText(run->duration))},
        {"cost", std::format("{}, {} tokens", describeCost(run->cost()), run->usage().total())}};
    if (run->decision)
        rows.push_back({"route", std::format("{}. {} {}", run->route, explain(*run->decision), run->downgradeReason)});
    for (const std::string& role : run->seatOrder()) {
        const Seat& seat = *run->seat(role);
        rows.push_back({role, std::format("{}: {}{}", seat.model, nameOf(seat.state),
                                          seat.error ? ". " + seat.error->message : "")});
    }
    if (run->agreement)
        rows.push_back({"agreement", run->agreement->text()});
    for (const RecordedToolCall& call : run->toolCalls)
        rows.push_back({"tool call", call.name});
    for (const std::string& warning : run->warnings)
        rows.push_back({"warning", warning});
    if (run->error)
        rows.push_back({"error", run->error->message});
    printTable(rows);
    for (const std::string* text : {&run->origin.question, &run->answer}) {
        if (!text->empty())
            print(std::format("\n{}\n{}\n", text == &run->answer ? "Answer:" : "Question:", trimmed(*text)));
    }
    return Done;
}

} // namespace

int runModels(const Invocation& invocation) {
    return callGateway(invocation, {.path = "/admin/models", .read = invocation.has("json") ? printJson : printModels});
}

int runRuns(const Invocation& invocation) {
    const bool one = !invocation.arguments.isEmpty();
    const auto printText = one ? printRun : printRuns;
    return callGateway(
        invocation, {.path = one ? "/admin/runs/" + QUrl::toPercentEncoding(invocation.arguments.first()).toStdString()
                                 : "/admin/runs?limit=50",
                     .read = invocation.has("json") ? printJson : printText,
                     .needsSameSettings = false});
}

} // namespace fusion
