#include "core/eval/tune/tuning_report.h"

#include "core/eval/report_page.h"
#include "core/text/strings.h"

namespace fusion {
namespace {

std::string lineupName(const Tuning& tuning, std::size_t finalist) {
    const Lineup& lineup = tuning.finalists[finalist].lineup;
    std::vector<std::string> names;
    std::ranges::transform(lineup.models, std::back_inserter(names), [&](std::size_t at) { return tuning.models[at]; });
    if (!lineup.isPanel())
        return names.front();
    if (!lineup.hasJudge())
        return "vote of " + joined(names, ", ");
    return std::format("cascade of {}, else {}", joined({names.begin(), names.end() - 1}, " and "), names.back());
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
    if (lineup.hasJudge())
        rows.back().insert(0, "else ");
    return std::format("{}: {}", lineup.strategy, joined(rows, ", "));
}

Interval intervalOf(const Showing& showing) {
    return wilsonInterval(showing.correct, showing.tasks());
}

std::string reasonFor(const Tuning& tuning) {
    const Finalist& chosen = tuning.finalists[tuning.recommended];
    const Showing& best = tuning.finalists.front().reported;
    if (tuning.claim == Claim::Better) {
        return std::format("It is clearly better than every model alone, and {:.1f} points above {}.",
                           100 * chosen.gap.gain(), lineupName(tuning, 0));
    }
    if (tuning.claim == Claim::Cheaper) {
        return std::format("It costs {:.0f}% of what {} does and scores about as well: {:+.1f} points, and with 95% "
                           "confidence no worse than {:+.1f}.",
                           100 * chosen.reported.cost.dollars / best.cost.dollars, lineupName(tuning, 0),
                           100 * chosen.gap.gain(), 100 * chosen.gap.leastGain());
    }
    return std::string("It did best on the choosing half, and ") +
           (tuning.panelsTried > 0 ? "no panel is clearly better or cheaper." : "a panel takes three models.");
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
        std::format("Scores on {} held-out tasks", best.reported.tasks()),
        {{"#", "Model or panel", "Score", "95% interval", "Fixed", "Broken", "Calls", "Cost of 1,000 tasks"}},
        std::format("The other {} tasks ranked the models and chose among {} panels. Fixed and broken are against #1.",
                    best.choosing.tasks(), tuning.panelsTried)};
    for (const Finalist& entry : tuning.finalists) {
        const Showing& shown = entry.reported;
        table.rows.push_back({std::to_string(table.rows.size()), shortLineupName(tuning, entry.lineup),
                              std::format("{:.1f}%", 100 * shown.score()),
                              std::format("{:.0f}%–{:.0f}%", 100 * intervalOf(shown).low, 100 * intervalOf(shown).high),
                              std::to_string(entry.gap.fixed), std::to_string(entry.gap.broken),
                              std::format("{:.2f}", static_cast<double>(shown.calls) / shown.tasks()),
                              writtenDollars(costOfThousand(shown)) + (shown.isPriced() ? "" : " (assumed)")});
    }
    return {table};
}

std::vector<std::string> describeRecommendation(const Tuning& tuning) {
    std::vector<std::string> lines{std::format("Recommended: #{}, {}{}.", tuning.recommended + 1,
                                               lineupName(tuning, tuning.recommended),
                                               tuning.finalists[tuning.recommended].lineup.isPanel() ? "" : " alone"),
                                   reasonFor(tuning)};
    for (const OpenClaim& open : tuning.open) {
        lines.push_back(std::format(
            "About {} more tasks would settle whether #{} is {}.", open.moreTasks, open.finalist + 1,
            open.claim == Claim::Better ? "better than every model alone" : "about as good as #1, for less"));
    }
    if (tuning.claim == Claim::None && tuning.open.empty() && tuning.panelsTried > 0) {
        lines.push_back(std::format("More tasks are unlikely to change that: these rule out a gain of {:.0f} points.",
                                    100 * smallestGain));
    }
    if (!tuning.finalists.front().reported.isPriced()) {
        lines.push_back(std::format("The price of {} is not known, so nothing counts as cheaper. Set it under models "
                                    "in the configuration, or give recorded answers a cost.",
                                    lineupName(tuning, 0)));
    }
    return lines;
}

std::string tuningPage(const Tuning& tuning, const QString& file) {
    std::vector<PlotPoint> points;
    for (std::size_t at = 0; at < tuning.finalists.size(); ++at) {
        const Showing& shown = tuning.finalists[at].reported;
        points.push_back({lineupName(tuning, at), shown.isPriced() ? "" : "(assumed price)", shown.score(),
                          intervalOf(shown), costOfThousand(shown)});
    }
    const bool priced = std::ranges::any_of(points, [](const PlotPoint& point) { return point.cost > 0; });
    std::vector<std::string> lead = describeRecommendation(tuning);
    lead.insert(lead.end(), tuning.warnings.begin(), tuning.warnings.end());
    return pageWithTables("Tuning on " + file.section('/', -1).toStdString(), joined(lead, " "), tuningTables(tuning)) +
           plotOnPage(points, "Cost of 1,000 tasks", priced);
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
