// eval.
#include "app/commands/eval_command.h"

#include "app/commands/commands.h"
#include "app/commands/gateway_connection.h"
#include "core/config/settings_store.h"
#include "core/eval/kept_reports.h"
#include "core/eval/report_page.h"
#include "core/eval/report_words.h"
#include "core/eval/task_file.h"
#include "core/eval/tasks/task_columns.h"
#include "core/platform/process.h"
#include "core/platform/standard_input.h"
#include "core/platform/stop_signals.h"
#include "core/storage/private_files.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QTextStream>

#include <ranges>
#include <set>

namespace fusion {
namespace {

/// Nothing if the option is not given, or is bad, which `sound` then says.
std::optional<double> numberOption(const Invocation& invocation, const char* option, double least, double most,
                                   Result<void>& sound) {
    bool valid = false;
    const double value = invocation.value(option).remove('$').toDouble(&valid);
    if (valid && value >= least && value <= most)
        return value;
    if (invocation.has(option))
        sound = std::unexpected(invalidRequest(std::format("--{} takes a number from {} to {:.0f}, not “{}”.", option,
                                                           least, most, invocation.value(option).toStdString())));
    return std::nullopt;
}

void startIfConfirmed(Evaluation& evaluation) {
    printNote("Start? [y/N]");
    auto* reader = new QObject(&evaluation);
    const auto answer = [reader, &evaluation, answered = false](std::string_view line) mutable {
        if (std::exchange(answered, true))
            return;
        reader->deleteLater();
        if (lowered(trimmed(line)).starts_with('y'))
            evaluation.start();
        else
            evaluation.stop();
    };
    constexpr std::size_t longestAnswer = 100;
    onInputLines(*reader, longestAnswer, answer, [] {});
}

/// A line for each twentieth of the work, which suits a terminal and a log alike.
void showProgress(Evaluation& evaluation) {
    QObject::connect(&evaluation, &Evaluation::progressed, &evaluation, [&evaluation, shown = 0UZ]() mutable {
        const Results& results = evaluation.results();
        const std::size_t step = 20UZ * evaluation.cellsDone() / (results.tasks.size() * results.resolved.arms.size());
        if (std::exchange(shown, step) != step)
            printNote(describeProgress(evaluation));
    });
}

ExitStatus printReport(const Invocation& invocation, const Results& results) {
    const ReportSummary summary = summaryOf(results);
    const std::string verdict(trimmed(summary.verdict + ' ' + joined(summary.remarks, " ")));
    if (invocation.has("json")) {
        json::value report = reportToJson(results);
        report.as_object()["verdict"] = verdict;
        printJson(report);
    } else {
        printTables(summary.tables);
        printLine('\n' + verdict);
    }
    warnOfUngraded(results);
    if (invocation.has("html")) {
        if (const Result<void> written = writePrivateFile(invocation.value("html"), reportPage(summary, results));
            !written)
            return reportFailure(written.error());
    }
    return std::ranges::all_of(results.cells | std::views::join, &Cell::isGraded) ? Done : Failed;
}

} // namespace

Result<EvaluationOptions> readEvaluationOptions(const Invocation& invocation) {
    EvaluationOptions options{.file = invocation.arguments.first(),
                              .dataFolder = invocation.options.dataFolder,
                              .grader = invocation.value("grader").toStdString(),
                              .allowCommands = invocation.has("allow-commands"),
                              .afresh = invocation.has("afresh")};
    if (invocation.has("arms"))
        options.arms = armsInList(invocation.value("arms"));
    Result<void> sound;
    const auto number = [&](const char* option, double least, double most) {
        return numberOption(invocation, option, least, most, sound);
    };
    options.limits.dollars = number("max-cost", 0, 1e6).value_or(options.limits.dollars);
    options.limits.calls = number("max-calls", 0, 1e9);
    options.limits.atOnce = static_cast<int>(number("jobs", 1, 64).value_or(options.limits.atOnce));
    const QFileInfo page(invocation.value("html"));
    if (invocation.has("html") && (page.isDir() || !QFileInfo(page.absolutePath()).isWritable()))
        sound = std::unexpected(invalidRequest("--html needs a file in a folder that exists and can be written."));
    return sound.transform([&] { return std::move(options); });
}

Result<TaskOptions> readTaskOptions(const Invocation& invocation) {
    const auto columns = parseColumnChoices(invocation.values("column"));
    if (!columns)
        return std::unexpected(invalidRequest("--column: " + columns.error().message));
    TaskOptions options{.columns = *columns, .skipUnsupported = invocation.has("skip-unsupported")};
    Result<void> sound;
    if (invocation.has("grade-with"))
        sound = graderNamed(invocation.value("grade-with")).transform([&](Grader grader) { options.grader = grader; });
    options.limit = numberOption(invocation, "limit", 1, 1e9, sound);
    options.seed = static_cast<int>(numberOption(invocation, "seed", 0, 1e9, sound).value_or(0));
    return sound.transform([&] { return std::move(options); });
}

void printTables(const std::vector<ReportTable>& tables) {
    for (const ReportTable& table : tables) {
        printLine("\n" + table.title);
        printTable(table.rows);
        if (!table.note.empty())
            printLine(table.note);
    }
}

void warnOfUngraded(const Results& results) {
    std::set<std::string> faults;
    for (const Cell& cell : results.cells | std::views::join) {
        constexpr std::size_t mostFaultsShown = 5;
        if (!cell.isGraded() && !cell.note.empty() && faults.size() < mostFaultsShown &&
            faults.insert(cell.note).second)
            printNote(std::format("Warning: {}: {}", markWord(cell.mark), cell.note));
    }
}

ExitStatus runEvaluation(const Invocation& invocation, EvaluationOptions options,
                         const std::function<ExitStatus(const Evaluation&)>& report) {
    // A terminal may lack the variables that the running gateway has.
    if (const auto loaded = loadSettings(invocation.options.configFile, invocation.options.dataFolder))
        options.settings = std::make_shared<const Settings>(loaded->settings);
    SystemClock clock;
    Result<GatewayConnection> visit = GatewayConnection::begin(invocation, true, clock);
    const auto opened = visit.and_then([&](const GatewayConnection& gateway) {
        return Evaluation::open(std::move(options), {gateway.url(), gateway.adminKey()}, clock);
    });
    if (!opened)
        return reportFailure(opened.error());

    Evaluation& evaluation = **opened;
    showProgress(evaluation);
    QObject::connect(&evaluation, &Evaluation::stageChanged, &evaluation, [&] {
        if (evaluation.hasEnded())
            return visit->leave();
        if (evaluation.stage() != Evaluation::Stage::Ready)
            return;
        const Outlook outlook = describeOutlook(evaluation);
        std::ranges::for_each(outlook.lines, printNote);
        if (!outlook.warning.empty())
            printNote("Warning: " + outlook.warning);
        if (invocation.has("dry-run"))
            evaluation.stop();
        else if (isTerminal(stdin) && !invocation.has("yes") && evaluation.outlook().first.calls > 0)
            startIfConfirmed(evaluation);
        else
            evaluation.start();
    });
    onStopSignal(evaluation, [&evaluation] { evaluation.stop(); });
    QCoreApplication::exec();

    if (const EvaluationOptions& used = evaluation.options(); evaluation.cellsDone() > 0) {
        if (const auto kept = keepReport(used.dataFolder, evaluation.results(), used.forTuning, clock.now()); !kept)
            printNote("Warning: the report is not kept. " + kept.error().message);
    }
    const ExitStatus status = evaluation.hasStarted() ? report(evaluation) : Done;
    if (evaluation.stage() == Evaluation::Stage::Failed)
        return reportFailure(evaluation.error());
    if (!evaluation.hasStarted() || evaluation.stage() == Evaluation::Stage::Complete)
        return status;
    printNote(describeEnding(evaluation));
    return Failed;
}

int runEval(const Invocation& invocation) {
    Result<EvaluationOptions> options = readEvaluationOptions(invocation);
    if (!options)
        return reportFailure(options.error());
    Result<TaskSet> set = readTaskOptions(invocation).and_then([&](const TaskOptions& reading) {
        return loadTasks(options->file, reading);
    });
    if (!set)
        return reportFailure(set.error());
    options->tasks = std::move(set->tasks);
    options->notes = std::move(set->notes);
    return runEvaluation(invocation, std::move(*options), [&](const Evaluation& evaluation) {
        return printReport(invocation, maskedResults(evaluation.results()));
    });
}

} // namespace fusion
