// tune.
#include "app/commands/admin_call.h"
#include "app/commands/commands.h"
#include "app/commands/eval_command.h"
#include "core/config/settings_store.h"
#include "core/eval/report_page.h"
#include "core/eval/task_file.h"
#include "core/eval/tune/model_matching.h"
#include "core/eval/tune/recorded_file.h"
#include "core/eval/tune/tuning_report.h"
#include "core/eval/tune/tuning_save.h"
#include "core/storage/private_files.h"
#include "core/text/strings.h"

#include <QFileInfo>

namespace fusion {
namespace {

ExitStatus askForModels(const Invocation& invocation, std::vector<std::string>& served) {
    return runSession(invocation, true, [&](AdminSession& session) {
        session.request("GET", "/admin/models", std::nullopt, [&](const json::value& list) {
            for (const json::value& model : arrayAt(list, "data")) {
                if (boolAt(model, "enabled") != false && boolAt(model, "chat") != false)
                    served.emplace_back(stringAt(model, "name"));
            }
            for (const auto& failure : list.at("errors").as_object())
                printNote(std::format("Warning: {}: {}", std::string_view(failure.key()), scalarText(failure.value())));
        });
    });
}

/// Recorded answers need no configuration, and a terminal may lack the variables that it names.
Settings settingsForTuning(const GatewayOptions& options) {
    if (!QFileInfo::exists(options.configFile))
        return defaultSettings();
    Result<LoadedSettings> loaded = loadSettings(options.configFile, options.dataFolder);
    if (loaded)
        return std::move(loaded->settings);
    printNote("Warning: the configuration's prices and strengths are not used. " + loaded.error().message);
    return defaultSettings();
}

std::string panelToSave(const Invocation& invocation) {
    return barePanelName(invocation.value("save").toStdString());
}

ExitStatus saveRecommendation(const Invocation& invocation, const Tuning& tuning, const Settings& settings,
                              const std::vector<std::string>& served) {
    const Result<TunedSettings> tuned = tunedSettings(tuning, served, settings);
    if (!tuned)
        return reportFailure(tuned.error());
    const std::string name = panelToSave(invocation);
    if (invocation.has("dry-run")) {
        printNote(std::format("Would save panels.{}: {}", name, writeJson(tuned->panel)));
        return Done;
    }
    const GatewayOptions& options = invocation.options;
    const Result<QString> backup = saveTuned(*tuned, name, options.configFile, options.dataFolder, SystemClock().now());
    if (!backup)
        return reportFailure(backup.error());
    printNote(std::format("Saved {}{} and the strengths of {} of the {} models in {}.", route::prefix, name,
                          tuned->strengths.size(), tuning.models.size(), options.configFile.toStdString()));
    if (!backup->isEmpty())
        printNote(std::format("The file as it was is {}.", backup->toStdString()));
    return Done;
}

ExitStatus printTuning(const Invocation& invocation, const Tuning& tuning) {
    if (invocation.has("json")) {
        printJson(tuningToJson(tuning));
    } else {
        printTables(tuningTables(tuning));
        printLine("\n" + tuningPlot(tuning));
        std::ranges::for_each(describeRecommendation(tuning), printLine);
    }
    for (const std::string& warning : tuning.warnings)
        printNote("Warning: " + warning);
    if (!invocation.has("html"))
        return Done;
    const Result<void> written =
        writePrivateFile(invocation.value("html"), reportPage(summaryOf(tuning, invocation.arguments.first())));
    return written ? Done : reportFailure(written.error());
}

ExitStatus tuneOnRecorded(const Invocation& invocation, const std::vector<RecordedRow>& rows) {
    const Settings settings = settingsForTuning(invocation.options);
    const Result<Tuning> tuning =
        resultsOfRecorded(rows, armsInList(invocation.value("models")), settings).and_then([](const Results& results) {
            return tune(sheetOfResults(results));
        });
    if (!tuning)
        return reportFailure(tuning.error());
    if (const ExitStatus status = printTuning(invocation, *tuning); status != Done || !invocation.has("save"))
        return status;
    std::vector<std::string> served;
    const ExitStatus asked = askForModels(invocation, served);
    return asked == Done ? saveRecommendation(invocation, *tuning, settings, served) : asked;
}

ExitStatus tuneByAsking(const Invocation& invocation, EvaluationOptions options, TaskSet set) {
    std::vector<std::string> served;
    if (const ExitStatus asked = askForModels(invocation, served); asked != Done)
        return asked;
    const auto models = matchModels(armsInList(invocation.value("models")), served, Matching::SameModel);
    if (!models)
        return reportFailure(models.error());
    options.tasks = std::move(set.tasks);
    options.notes = std::move(set.notes);
    options.arms = *models;
    options.forTuning = true;
    return runEvaluation(invocation, std::move(options), [&](const Evaluation& evaluation) {
        const Results results = maskedResults(evaluation.results());
        warnOfUngraded(results);
        const Result<Tuning> tuning = tune(sheetOfResults(results));
        if (!tuning) {
            reportFailure(tuning.error());
            return Failed;
        }
        const ExitStatus status = printTuning(invocation, *tuning);
        if (status != Done || !invocation.has("save"))
            return status;
        if (evaluation.stage() == Evaluation::Stage::Complete || evaluation.stage() == Evaluation::Stage::Capped)
            return saveRecommendation(invocation, *tuning, settingsForTuning(invocation.options), served);
        printNote("Nothing was saved.");
        return Failed;
    });
}

} // namespace

int runTune(const Invocation& invocation) {
    Result<EvaluationOptions> options = readEvaluationOptions(invocation);
    if (!options)
        return reportFailure(options.error());
    if (const auto named = invocation.has("save") ? checkPanelName(panelToSave(invocation)) : Result<void>(); !named)
        return reportFailure(named.error());
    if (invocation.has("models") && armsInList(invocation.value("models")).empty())
        return reportFailure(invalidRequest("--models needs the names of models, with commas between."));
    const Result<TaskOptions> reading = readTaskOptions(invocation);
    const Result<TaskFile> file =
        reading.and_then([&](const TaskOptions& read) { return openTaskFile(options->file, read); });
    if (!file)
        return reportFailure(file.error());
    if (holdsRecordedAnswers(*file)) {
        const Result<std::vector<RecordedRow>> rows = recordedRowsIn(*file, *reading);
        return rows ? tuneOnRecorded(invocation, *rows) : reportFailure(rows.error());
    }
    Result<TaskSet> set = tasksIn(*file, *reading);
    return set ? tuneByAsking(invocation, std::move(*options), std::move(*set)) : reportFailure(set.error());
}

} // namespace fusion
