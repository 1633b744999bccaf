#include "core/eval/tune/tuning_save.h"

#include "core/config/file/document.h"
#include "core/config/file/saving.h"
#include "core/config/loading.h"
#include "core/config/secrets/secret_store.h"
#include "core/eval/tune/model_matching.h"
#include "core/eval/tune/recorded_models.h"
#include "core/eval/tune/tuning_report.h"
#include "core/text/text.h"

#include <cmath>

namespace fusion {
namespace {

/// The index is linear in the log-odds of a right answer. Scores give only differences, so the models whose
/// strength is known keep their mean.
std::vector<double> measuredStrengths(const Tuning& tuning, const std::vector<std::string>& names,
                                      const Settings& settings) {
    constexpr double pointsPerLogOdds = 7;
    constexpr double usualStrength = 140;
    std::vector<double> strengths(names.size());
    std::vector<double> toKnown;
    std::vector<double> toUsual;
    for (const Finalist& entry : std::span(tuning.finalists).first(names.size())) {
        const std::size_t model = entry.lineup.models.front();
        const int right = entry.choosing.correct + entry.reported.correct;
        const int wrong = entry.choosing.tasks() + entry.reported.tasks() - right;
        // Two more of each keep a perfect score finite, and a few tasks from saying much.
        strengths[model] = pointsPerLogOdds * std::log((right + 2.0) / (wrong + 2.0));
        toUsual.push_back(usualStrength - strengths[model]);
        if (const std::optional<double> known = describeRecordedModel(names[model], settings).strength)
            toKnown.push_back(*known - strengths[model]);
    }
    const std::vector<double>& shifts = toKnown.empty() ? toUsual : toKnown;
    const double shift = std::ranges::fold_left(shifts, 0.0, std::plus()) / static_cast<double>(shifts.size());
    for (double& strength : strengths)
        strength = std::round(10 * (strength + shift)) / 10;
    return strengths;
}

} // namespace

std::string barePanelName(const std::string& name) {
    return name.starts_with(route::prefix) ? name.substr(std::string_view(route::prefix).size()) : name;
}

Result<void> checkPanelName(const std::string& name) {
    ConfigFile trial{.document = json::object()};
    setValue(trial.document, {"panels", name, "strategy"}, "solo");
    return resolveSettings(trial).transform([](const LoadedSettings&) {});
}

Result<TunedSettings> tunedSettings(const Tuning& tuning, const std::vector<std::string>& served,
                                    const Settings& settings) {
    const Lineup& lineup = tuning.finalists[tuning.recommended].lineup;
    std::vector<std::string> names = tuning.models;
    std::vector<std::size_t> found;
    for (std::size_t model = 0; model < names.size(); ++model) {
        if (const Result<std::string> name = matchModel(names[model], served, Matching::SameModel)) {
            names[model] = *name;
            found.push_back(model);
        } else if (std::ranges::contains(lineup.models, model)) {
            return std::unexpected(invalidRequest(
                Text::tr("Nothing was saved. %1 Add a provider that serves it, write its name in the file as the "
                         "provider/id that fusion-gateway models lists, or leave it out of --models.")
                    .arg(name.error().message)));
        }
    }
    TunedSettings tuned{panelDocument(lineup, names)};
    const std::vector<double> strengths = measuredStrengths(tuning, names, settings);
    for (const std::size_t model : found)
        tuned.strengths[names[model]] = strengths[model];
    return tuned;
}

void applyTuned(const TunedSettings& tuned, const std::string& name, json::value& document) {
    setValue(document, {"panels", name}, tuned.panel);
    for (const auto& [model, strength] : tuned.strengths)
        setValue(document, {"models", model, "strength"}, strength);
}

Result<QString> saveTuned(const TunedSettings& tuned, const std::string& name, const QString& configFile,
                          const QString& dataFolder, WallTime now) {
    const Result<ConfigFile> file = loadConfigFile(configFile);
    if (!file)
        return std::unexpected(file.error());
    SettingsDraft draft{file->document, file->document};
    applyTuned(tuned, name, draft.document);
    Result<PlannedSave> planned = planSave(configFile, draft, OtherChanges::Keep);
    if (!planned)
        return std::unexpected(planned.error());
    // A terminal may lack the variables that the running gateway has, so only a new fault counts.
    const auto resolved = [&](const ConfigFile& read) {
        return secretsFor(read.document, dataFolder).and_then([&](const Secrets& secrets) {
            return resolveSettings(read, secrets);
        });
    };
    if (const Result<LoadedSettings> after = resolved(planned->file); !after && resolved(*file))
        return std::unexpected(after.error());
    const json::value& replacedPanel = valueAt(file->document, {"panels", name});
    planned->needsBackup =
        planned->needsBackup || (!replacedPanel.is_null() && replacedPanel != json::value(tuned.panel));
    return carryOut(*planned, now);
}

} // namespace fusion
