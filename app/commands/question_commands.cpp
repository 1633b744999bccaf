// ask and route.
#include "app/commands/admin_call.h"
#include "app/commands/commands.h"
#include "app/commands/question_text.h"
#include "core/text/strings.h"

#include <QElapsedTimer>
#include <QTimer>

#include <format>

namespace fusion {
namespace {

ExitStatus putQuestion(const Invocation& invocation, const std::string& text, std::string path,
                       std::function<ExitStatus(const json::value&)> read) {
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

/// Prints the lines of /admin/ask as they come: the answer on standard output, and the progress beside it.
class AnswerPrinter {
public:
    explicit AnswerPrinter(bool asJson) : asJson_(asJson) {
        QObject::connect(&ticks_, &QTimer::timeout, &ticks_, [this] {
            if (!streaming_)
                printPassing(std::format("Waiting for the answer, {} s", waited_.elapsed() / 1000));
        });
        waited_.start();
        ticks_.setTimerType(Qt::PreciseTimer);
        ticks_.start(std::chrono::seconds(1));
    }

    ExitStatus read(const json::value& line) {
        if (const std::string_view answer = stringAt(line, "answer"); !answer.empty()) {
            answer_ += answer;
            streaming_ = !asJson_;
            if (streaming_)
                print(answer);
            return Failed;
        }
        const std::string_view progress = stringAt(line, "progress");
        if (!progress.empty())
            heldProgress_.emplace_back(progress);
        if (streaming_ && progress.empty())
            printLine("");
        if (!streaming_ || progress.empty())
            std::ranges::for_each(std::exchange(heldProgress_, {}), printNote);
        return progress.empty() ? finish(line) : Failed;
    }

private:
    ExitStatus finish(const json::value& line) {
        ticks_.stop();
        if (const std::string error(stringAt(line, "error")); !error.empty())
            return reportFailure(stringAt(line, "param") == "model" ? invalidRequest(error) : Error{.message = error});
        if (stringAt(line, "status") != "succeeded")
            return Failed;
        return asJson_ ? printJson(json::object{{"answer", answer_},
                                                {"run_id", member(line, "run_id")},
                                                {"route", member(line, "route")},
                                                {"cost", member(line, "cost")}})
                       : Done;
    }

    bool asJson_;
    bool streaming_ = false;
    std::string answer_;
    std::vector<std::string> heldProgress_; ///< Once the answer has begun, it would land in the middle of that.
    QElapsedTimer waited_;
    QTimer ticks_;
};

} // namespace

int runAsk(const Invocation& invocation) {
    const Result<std::string> text = questionWithInputs(invocation);
    if (!text)
        return reportFailure(text.error());
    AnswerPrinter printer(invocation.has("json"));
    return putQuestion(invocation, *text, "/admin/ask", std::bind_front(&AnswerPrinter::read, &printer));
}

int runRoute(const Invocation& invocation) {
    const Result<std::string> text = typedQuestion(invocation);
    if (!text)
        return reportFailure(text.error());
    return putQuestion(invocation, *text, "/admin/route", invocation.has("json") ? printJson : printPlan);
}

} // namespace fusion
