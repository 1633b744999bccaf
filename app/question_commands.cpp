// ask and route.
#include "app/admin_call.h"
#include "app/commands.h"
#include "core/text/strings.h"

#include <QTextStream>

namespace fusion {
namespace {

int putQuestion(const Invocation& invocation, std::string path, std::function<ExitStatus(const json::value&)> read) {
    const QString typed = invocation.arguments.join(' ');
    const std::string text = (typed == "-" ? QTextStream(stdin).readAll() : typed).toStdString();
    if (trimmed(text).empty())
        return reportFailure(invalidRequest("The question is empty."));
    return callGateway(invocation, {std::move(path),
                                    json::object{{"text", text},
                                                 {"model", invocation.value("model").toStdString()},
                                                 {"tools", invocation.has("tools") || invocation.has("follow-up")},
                                                 {"follow_up", invocation.has("follow-up")}},
                                    std::move(read)});
}

std::string writtenCost(const json::value& cost) {
    const double usual = numberAt(cost, "usd").value_or(0);
    const double most = numberAt(cost, "most_usd").value_or(0);
    std::string text = writtenDollars(usual) + " for a typical request to " + std::string(stringAt(cost, "route"));
    if (most > usual)
        text += ", or up to " + writtenDollars(most) + " if the answers differ";
    return boolAt(cost, "assumed").value_or(false) ? text + " (at an assumed price)" : text;
}

ExitStatus printPlan(const json::value& plan) {
    std::vector<std::vector<std::string>> rows{{"route", std::string(stringAt(plan, "route"))},
                                               {"reason", std::string(stringAt(plan, "reason"))}};
    if (const std::string_view downgrade = stringAt(plan, "downgrade_reason"); !downgrade.empty())
        rows.push_back({"downgraded", std::string(downgrade)});
    for (const auto& [role, model] : plan.at("models").as_object())
        rows.push_back({role, std::string(model.as_string())});
    const json::value& typical = member(plan, "typical_cost");
    for (const auto& [title, key] : {std::pair("one model", "one_model"), {"panel", "panel"}}) {
        if (const json::value& cost = member(typical, key); cost.is_object())
            rows.push_back({title, writtenCost(cost)});
    }
    printTable(rows);
    if (typical.is_object())
        printLine(std::string(stringAt(typical, "assumption")));
    for (const json::value& warning : arrayAt(plan, "warnings"))
        printNote("Warning: " + std::string(warning.as_string()));
    if (const std::string_view problem = stringAt(plan, "problem"); !problem.empty())
        printNote("Warning: " + std::string(problem));
    return Done;
}

} // namespace

int runAsk(const Invocation& invocation) {
    // Progress that comes once the answer has begun would land in the middle of it.
    std::vector<std::string> heldProgress;
    bool answering = false;
    return putQuestion(invocation, "/admin/ask", [&](const json::value& line) {
        if (const std::string_view answer = stringAt(line, "answer"); !answer.empty()) {
            answering = true;
            print(answer);
            return Failed;
        }
        const std::string_view progress = stringAt(line, "progress");
        if (!progress.empty())
            heldProgress.emplace_back(progress);
        if (answering && progress.empty())
            printLine("");
        if (!answering || progress.empty())
            std::ranges::for_each(std::exchange(heldProgress, {}), printNote);
        if (const std::string_view error = stringAt(line, "error"); !error.empty())
            return reportFailure({.message = std::string(error)});
        return stringAt(line, "status") == "succeeded" ? Done : Failed;
    });
}

int runRoute(const Invocation& invocation) {
    return putQuestion(invocation, "/admin/route", invocation.has("json") ? printJson : printPlan);
}

} // namespace fusion
