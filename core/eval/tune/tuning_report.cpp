#include "core/eval/tune/tuning_report.h"

#include "core/runs/progress.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <cmath>

namespace fusion {
namespace {

std::string writtenPoints(double share, bool withSign = false) {
    return withSign ? std::format("{:+.1f}", 100 * share) : std::format("{:.1f}", 100 * share);
}

std::string lineupName(const Tuning& tuning, std::size_t finalist) {
    const Lineup& lineup = tuning.finalists[finalist].lineup;
    std::vector<std::string> names;
    std::ranges::transform(lineup.models, std::back_inserter(names), [&](std::size_t at) { return tuning.models[at]; });
    if (!lineup.isPanel())
        return names.front();
    if (!lineup.hasJudge())
        return Text::tr("vote of %1").arg(joined(names, ", "));
    return Text::tr("cascade of %1 and %2, else %3").arg(names.at(0), names.at(1), names.back());
}

/// By the numbers of its models' rows, since their names would not fit a table.
std::string shortLineupName(const Tuning& tuning, const Lineup& lineup) {
    if (!lineup.isPanel())
        return tuning.models[lineup.models.front()];
    std::vector<std::string> rows;
    for (const std::size_t model : lineup.models) {
        const auto row = std::ranges::find(tuning.finalists, Lineup{"solo", {model}}, &Finalist::lineup);
        rows.push_back(std::format("#{}", row - tuning.finalists.begin() + 1));
    }
    return lineup.hasJudge() ? Text::tr("cascade: %1, %2, else %3").arg(rows.at(0), rows.at(1), rows.back())
                             : Text::tr("vote: %1").arg(joined(rows, ", "));
}

Interval intervalOf(const Showing& showing) {
    return wilsonInterval(showing.correct, showing.tasks());
}

std::string reasonFor(const Tuning& tuning) {
    const Finalist& chosen = tuning.finalists[tuning.recommended];
    const Showing& best = tuning.finalists.front().reported;
    if (tuning.claim == Claim::Better) {
        return Text::tr("It is clearly better than every model alone, and %1 points above %2.")
            .arg(writtenPoints(chosen.gap.gain()), lineupName(tuning, 0));
    }
    if (tuning.claim == Claim::Cheaper) {
        return Text::tr("It costs %1% of what %2 does and scores about as well: %3 points, and with 95% confidence no "
                        "worse than %4.")
            .arg(std::lround(100 * chosen.reported.cost.dollars / best.cost.dollars), lineupName(tuning, 0),
                 writtenPoints(chosen.gap.gain(), true), writtenPoints(chosen.gap.leastGain(), true));
    }
    return tuning.panelsTried > 0
               ? Text::tr("It did best on the choosing half, and no panel is clearly better or cheaper.")
               : Text::tr("It did best on the choosing half, and a panel takes three models.");
}

json::object finalistToJson(const Tuning& tuning, std::size_t at) {
    const Finalist& entry = tuning.finalists[at];
    const Showing& shown = entry.reported;
    return {{"name", lineupName(tuning, at)},
            {"panel", panelDocument(entry.lineup, tuning.models)},
            {"choosing_score", entry.choosing.score()},
            {"correct", shown.correct},
            {"score", shown.score()},
            {"interval_95", json::array{intervalOf(shown).low, intervalOf(shown).high}},
            {"fixed", entry.gap.fixed},
            {"broken", entry.gap.broken},
            {"calls_per_task", static_cast<double>(shown.calls) / shown.tasks()},
            {"usd_per_task", shown.cost.dollars / shown.tasks()},
            {"price_assumed", !shown.isPriced()}};
}

} // namespace

json::object panelDocument(const Lineup& lineup, const std::vector<std::string>& models) {
    json::array workers;
    for (const std::size_t model : std::span(lineup.models).first(lineup.models.size() - (lineup.hasJudge() ? 1 : 0)))
        workers.emplace_back(models[model]);
    json::object panel;
    panel["strategy"] = lineup.strategy;
    if (!workers.empty())
        panel["workers"] = std::move(workers);
    if (lineup.hasJudge())
        panel["judge"] = models[lineup.models.back()];
    return panel;
}

std::vector<ReportTable> tuningTables(const Tuning& tuning) {
    const Finalist& best = tuning.finalists.front();
    ReportTable table{
        Text::tr("Scores on %1 held-out tasks").arg(best.reported.tasks()),
        {std::vector<std::string>{"#", Text::tr("Model or panel"), Text::tr("Score"), Text::tr("95% interval"),
                                  Text::tr("Fixed"), Text::tr("Broken"), Text::tr("Calls"),
                                  Text::tr("Cost of 1,000 tasks")}},
        Text::tr("The other %1 tasks ranked the models and chose among %2 panels. Fixed and broken are against #1.")
            .arg(best.choosing.tasks(), tuning.panelsTried)};
    for (const Finalist& entry : tuning.finalists) {
        const Showing& shown = entry.reported;
        table.rows.push_back({std::to_string(table.rows.size()), shortLineupName(tuning, entry.lineup),
                              std::format("{:.1f}%", 100 * shown.score()),
                              std::format("{:.0f}%–{:.0f}%", 100 * intervalOf(shown).low, 100 * intervalOf(shown).high),
                              std::to_string(entry.gap.fixed), std::to_string(entry.gap.broken),
                              std::format("{:.2f}", static_cast<double>(shown.calls) / shown.tasks()),
                              describeCost({costOfThousand(shown), shown.cost.unpricedCalls})});
    }
    return {table};
}

std::vector<std::string> describeRecommendation(const Tuning& tuning) {
    const bool panel = tuning.finalists[tuning.recommended].lineup.isPanel();
    std::vector<std::string> lines{(panel ? Text::tr("Recommended: #%1, %2.") : Text::tr("Recommended: #%1, %2 alone."))
                                       .arg(tuning.recommended + 1, lineupName(tuning, tuning.recommended)),
                                   reasonFor(tuning)};
    for (const OpenClaim& open : tuning.open) {
        lines.push_back(
            (open.claim == Claim::Better
                 ? Text::tr("About %1 more tasks would settle whether #%2 is better than every model alone.")
                 : Text::tr("About %1 more tasks would settle whether #%2 is about as good as #1, for less."))
                .arg(open.moreTasks, open.finalist + 1));
    }
    if (tuning.claim == Claim::None && tuning.open.empty() && tuning.panelsTried > 0) {
        lines.push_back(Text::tr("More tasks are unlikely to change that: these rule out a gain of %1 points.")
                            .arg(100 * smallestGain));
    }
    if (!tuning.finalists.front().reported.isPriced()) {
        lines.push_back(Text::tr("The price of %1 is not known, so nothing counts as cheaper. Set it under models "
                                 "in the configuration, or give recorded answers a cost.")
                            .arg(lineupName(tuning, 0)));
    }
    return lines;
}

ReportSummary summaryOf(const Tuning& tuning, const QString& file) {
    const std::vector<std::string> words = describeRecommendation(tuning);
    ReportSummary summary{.title = Text::tr("Tuning on %1").arg(file.section('/', -1)),
                          .verdict = words.front(),
                          .remarks = {words.begin() + 1, words.end()},
                          .priced = std::ranges::any_of(
                              tuning.finalists, [](const Finalist& entry) { return entry.reported.cost.dollars > 0; }),
                          .tables = tuningTables(tuning)};
    summary.costTitle = summary.priced ? Text::tr("Cost of 1,000 tasks") : Text::tr("Calls per task");
    summary.remarks.insert(summary.remarks.end(), tuning.warnings.begin(), tuning.warnings.end());
    for (const Finalist& entry : tuning.finalists) {
        const Showing& shown = entry.reported;
        summary.points.push_back(
            {shortLineupName(tuning, entry.lineup), shown.isPriced() ? std::string() : Text::tr("assumed price"),
             shown.score(), intervalOf(shown),
             summary.priced ? costOfThousand(shown) : static_cast<double>(shown.calls) / shown.tasks()});
    }
    return summary;
}

json::value tuningToJson(const Tuning& tuning) {
    json::array finalists;
    for (std::size_t at = 0; at < tuning.finalists.size(); ++at)
        finalists.emplace_back(finalistToJson(tuning, at));
    json::array open;
    for (const OpenClaim& claim : tuning.open) {
        open.emplace_back(json::object{{"name", lineupName(tuning, claim.finalist)},
                                       {"claim", nameOf(claim.claim)},
                                       {"more_tasks", claim.moreTasks}});
    }
    return json::object{{"format", 1},
                        {"choosing_tasks", tuning.finalists.front().choosing.tasks()},
                        {"held_out_tasks", tuning.finalists.front().reported.tasks()},
                        {"panels_tried", tuning.panelsTried},
                        {"recommended", finalistToJson(tuning, tuning.recommended)},
                        {"reason", nameOf(tuning.claim)},
                        {"summary", joined(describeRecommendation(tuning), " ")},
                        {"unsettled", std::move(open)},
                        {"finalists", std::move(finalists)},
                        {"warnings", toJson(tuning.warnings)}};
}

} // namespace fusion
