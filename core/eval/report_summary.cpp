#include "core/eval/report_summary.h"

#include "core/text/strings.h"
#include "core/text/text.h"

#include <cmath>
#include <ranges>

namespace fusion {
namespace {

std::string withScore(const PlotPoint& arm) {
    return std::format("{} ({:.0f}%)", arm.name, 100 * arm.score.value_or(0));
}

std::string compareCosts(const PlotPoint& one, const PlotPoint& other, bool priced) {
    const auto& [cheap, dear] = std::ranges::minmax(one, other, {}, &PlotPoint::cost);
    if (dear.cost <= cheap.cost * 1.05)
        return priced ? Text::tr("They cost about the same.") : Text::tr("They make about as many calls.");
    if (cheap.cost == 0)
        return Text::tr("%1 costs nothing.").arg(cheap.name);
    return (priced ? Text::tr("%1 costs %2 times as much as %3.") : Text::tr("%1 makes %2 times as many calls as %3."))
        .arg(dear.name, QString::number(dear.cost / cheap.cost, 'f', 1), cheap.name);
}

/// The choice that a person has: the highest score, or the cheapest arm that is not clearly behind it.
void addVerdict(ReportSummary& summary, const Report& report) {
    const std::vector<PlotPoint>& arms = summary.points;
    std::vector<std::size_t> ranked;
    std::ranges::copy_if(std::views::iota(0UZ, arms.size()), std::back_inserter(ranked),
                         [&](std::size_t arm) { return arms[arm].score.has_value(); });
    std::ranges::stable_sort(ranked, std::greater(),
                             [&](std::size_t arm) { return std::pair(arms[arm].score, -arms[arm].cost); });
    if (ranked.size() < 2) {
        summary.verdict =
            ranked.empty()
                ? std::string(Text::tr("No answer was graded."))
                : Text::tr("%1 got %2 of %3 right, and there is no other arm to compare it with.")
                      .arg(arms[ranked[0]].name, report.arms[ranked[0]].correct, report.arms[ranked[0]].graded);
        return;
    }
    const std::size_t best = ranked.front();
    std::vector<std::string> behind;
    std::vector<std::size_t> level;
    std::optional<std::size_t> rival;
    std::pair<int, int> onlyRight;
    for (const std::size_t arm : ranked | std::views::drop(1)) {
        const PairScore& pair = *std::ranges::find_if(report.pairs, [&](const PairScore& each) {
            return each.first == std::min(best, arm) && each.second == std::max(best, arm);
        });
        if (pair.better() == best) {
            behind.push_back(withScore(arms[arm]));
            continue;
        }
        level.push_back(arm);
        if (!rival || arms[arm].cost < arms[*rival].cost) {
            rival = arm;
            onlyRight = best < arm ? std::pair(pair.fixed, pair.broken) : std::pair(pair.broken, pair.fixed);
        }
    }
    summary.verdict = rival
                          ? Text::tr("There is no clear difference between %1 and %2.")
                                .arg(withScore(arms[best]), withScore(arms[*rival]))
                          : Text::tr("%1 is clearly better than %2.").arg(withScore(arms[best]), joined(behind, ", "));
    if (onlyRight.first > 0) {
        summary.remarks.push_back(
            Text::tr("Only the first got %1 of the tasks right and only the second %2, which could be chance.")
                .arg(onlyRight.first, onlyRight.second));
    }
    summary.remarks.push_back(compareCosts(arms[best], arms[rival.value_or(ranked[1])], summary.priced));
    if (rival && !behind.empty())
        summary.remarks.push_back(Text::tr("Clearly behind %1: %2.").arg(arms[best].name, joined(behind, ", ")));
    // The dearest of the others is often the panel, of which the reader most wants to hear.
    if (std::erase(level, rival) > 0 && !level.empty()) {
        const PlotPoint& dearest = arms[std::ranges::max(level, {}, [&](std::size_t arm) { return arms[arm].cost; })];
        summary.remarks.push_back(Text::tr("%1 does no better.").arg(withScore(dearest)));
        summary.remarks.push_back(compareCosts(dearest, arms[best], summary.priced));
    }
}

} // namespace

double ReportSummary::costReach() const {
    double quarter = priced ? 1e-9 : 1;
    for (const PlotPoint& point : points)
        quarter = std::max(quarter, point.cost / 4);
    const double unit = std::pow(10, std::floor(std::log10(quarter))) / (priced ? 2 : 1);
    return 4 * std::ceil(quarter / unit) * unit;
}

ReportSummary summaryOf(const Results& results) {
    const Report report = reportOn(results);
    // With a price missing, or none above zero, the number of calls stands in for the cost.
    const bool priced =
        std::ranges::none_of(report.arms, [](const ArmScore& arm) { return arm.cost.unpricedCalls > 0; }) &&
        std::ranges::any_of(report.arms, [](const ArmScore& arm) { return arm.cost.dollars > 0; });
    ReportSummary summary{.title = Text::tr("Evaluation of %1").arg(results.file.section('/', -1)),
                          .costTitle = priced ? Text::tr("Cost of 1,000 tasks") : Text::tr("Calls per task"),
                          .priced = priced,
                          .tables = reportTables(results)};
    std::size_t graded = 0;
    for (const auto& [arm, score] : std::views::zip(results.resolved.arms, report.arms)) {
        summary.points.push_back({arm.name, describeArm(arm) == arm.name ? "" : describeArm(arm), score.score(),
                                  score.interval,
                                  (priced ? 1000 * score.cost.dollars : score.calls) / std::max(1, score.graded)});
        graded += score.graded;
    }
    addVerdict(summary, report);
    if (const std::size_t all = results.tasks.size() * report.arms.size(); graded > 0 && graded < all)
        summary.remarks.push_back(Text::tr("Only %1 of %2 answers are graded.").arg(graded, all));
    return summary;
}

} // namespace fusion
