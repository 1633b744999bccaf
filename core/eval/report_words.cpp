#include "core/eval/report_words.h"

#include "core/runs/progress.h"
#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {
namespace {

using Cells = std::vector<std::string>;

std::string writtenShare(double share) {
    return std::format("{:.0f}%", share * 100);
}

std::string writtenChance(double p) {
    return p < 0.001 ? "<0.001" : std::format("{:.3f}", p);
}

std::string leftOut(const ArmScore& score) {
    Cells parts;
    for (const auto& [mark, count] : score.marks) {
        if (mark != Mark::Correct && mark != Mark::Wrong)
            parts.push_back(std::format("{} {}", count, markWord(mark)));
    }
    return parts.empty() ? "0" : joined(parts, ", ");
}

Cells armRow(const Arm& arm, const ArmScore& score) {
    const std::string none = "–";
    const auto cost = [&](double dollars) { return describeCost({dollars, score.cost.unpricedCalls}); };
    const auto seconds = [](Milliseconds time) {
        return Text::tr("%1 s").arg(QString::number(std::chrono::duration<double>(time).count(), 'f', 1));
    };
    return {arm.name,
            score.score().transform(writtenShare).value_or(none),
            score.graded > 0 ? writtenShare(score.interval.low) + "–" + writtenShare(score.interval.high) : none,
            std::format("{} / {}", score.correct, score.graded),
            std::to_string(score.fused),
            score.costPerCorrect().transform(cost).value_or(none),
            score.medianLatency.transform(seconds).value_or(none),
            leftOut(score)};
}

void addPairRows(ReportTable& table, const std::vector<PairScore>& pairs, const std::vector<Arm>& arms) {
    for (const PairScore& pair : pairs) {
        const std::optional<std::size_t> better = pair.better();
        table.rows.push_back(
            {arms[pair.first].name, arms[pair.second].name, std::to_string(pair.tasks), std::to_string(pair.fixed),
             std::to_string(pair.broken), writtenChance(pair.adjustedP),
             better ? Text::tr("%1 is better").arg(arms[*better].name) : std::string(Text::tr("no clear difference"))});
    }
}

std::string describeGraders(const std::vector<Task>& tasks) {
    std::map<Grader, int> counts;
    for (const Task& task : tasks)
        ++counts[task.grader];
    Cells parts;
    for (const auto& [grader, count] : counts)
        parts.push_back(std::format("{} ({})", nameOf(grader), count));
    return Text::tr("Graded by: %1.").arg(joined(parts, ", "));
}

std::string describeDetectableGain(int tasks, int pairs) {
    const std::optional<int> points = detectableGain(tasks, pairs);
    return points ? Text::tr("These tasks can detect a gain of %1 points or more, four times in five.").arg(*points)
                  : std::string(Text::tr("These tasks are too few to detect a gain of any size reliably."));
}

} // namespace

std::vector<ReportTable> reportTables(const Results& results) {
    const Report report = reportOn(results);
    const std::vector<Arm>& arms = results.resolved.arms;
    ReportTable scores{
        Text::tr("Scores"),
        {Cells{Text::tr("Arm"), Text::tr("Score"), Text::tr("95% interval"), Text::tr("Correct"), Text::tr("Fused"),
               Text::tr("Cost per correct"), Text::tr("Median time"), Text::tr("Left out")}}};
    std::ranges::transform(arms, report.arms, std::back_inserter(scores.rows), armRow);
    if (report.modelGradedTasks > 0) {
        scores.note = Text::tr("Model-graded tasks: %1 of %2, by %3.")
                          .arg(report.modelGradedTasks, results.tasks.size(), describeArm(results.resolved.grader));
    }
    std::vector tables{std::move(scores)};
    if (report.pairs.empty())
        return tables;

    tables.push_back({Text::tr("Task by task"),
                      {Cells{Text::tr("Arm"), Text::tr("Against"), Text::tr("Tasks"), Text::tr("Fixed"),
                             Text::tr("Broken"), "p", Text::tr("Finding")}},
                      Text::tr("Fixed: only the arm was right. Broken: only the other was. p is from McNemar's exact "
                               "test, with Holm's correction.")});
    addPairRows(tables.back(), report.pairs, arms);
    if (!report.preferences.empty()) {
        tables.push_back({Text::tr("Model-graded comparisons"),
                          {Cells{Text::tr("Arm"), Text::tr("Against"), Text::tr("Tasks"), Text::tr("Won"),
                                 Text::tr("Lost"), "p", Text::tr("Finding")}},
                          Text::tr("The grading model saw each pair of answers blind, in both orders. A win is a "
                                   "choice that it made both times.")});
        addPairRows(tables.back(), report.preferences, arms);
    }
    return tables;
}

Outlook describeOutlook(const Evaluation& evaluation) {
    const Results& results = evaluation.results();
    const auto [estimate, kept] = evaluation.outlook();
    std::vector<std::string> lines = evaluation.options().notes;
    if (evaluation.options().forTuning) {
        Cells models;
        std::ranges::transform(results.resolved.arms, std::back_inserter(models), &Arm::name);
        lines.push_back(Text::tr("Models: %1.").arg(joined(models, ", ")));
    } else {
        for (const Arm& arm : results.resolved.arms)
            lines.push_back(arm.name + ": " + describeArm(arm));
    }
    lines.push_back(Text::tr("Tasks: %1. Calls: %2. Estimated cost: %3. Spending cap: %4.")
                        .arg(results.tasks.size(), estimate.calls,
                             describeCost({estimate.dollars, estimate.unpricedCalls}),
                             writtenDollars(evaluation.options().limits.dollars)));
    if (kept > 0)
        lines.push_back(Text::tr("Answers kept from before, which cost nothing: %1.").arg(kept));
    if (estimate.unpricedCalls > 0) {
        lines.push_back(
            Text::tr("%1 of the calls have no known price, and count at the assumed one.").arg(estimate.unpricedCalls));
    }
    lines.push_back(describeGraders(results.tasks));
    if (const int arms = static_cast<int>(results.resolved.arms.size()); arms > 1) {
        const int tasks = static_cast<int>(results.tasks.size());
        lines.push_back(evaluation.options().forTuning ? describeDetectableGain(tasks / 2, 1)
                                                       : describeDetectableGain(tasks, arms * (arms - 1) / 2));
    }
    std::string warning;
    if (estimate.dollars > evaluation.options().limits.dollars)
        warning = Text::tr("The cap is likely to stop it early. Raise the cap, or take fewer tasks.");
    return {.lines = std::move(lines), .warning = std::move(warning)};
}

std::string describeProgress(const Evaluation& evaluation) {
    const Results& results = evaluation.results();
    const Estimate spent = evaluation.spent();
    return Text::tr("%1 of %2 answers, %3 calls, %4")
        .arg(evaluation.cellsDone(), results.tasks.size() * results.resolved.arms.size(), spent.calls,
             describeCost({spent.dollars, spent.unpricedCalls}));
}

std::string describeEnding(const Evaluation& evaluation) {
    switch (evaluation.stage()) {
    case Evaluation::Stage::Capped:
        if (!evaluation.refusal().empty())
            return Text::tr("%1 Evaluate the file again later to go on from here.").arg(evaluation.refusal());
        return Text::tr("The next run could have passed the cap. Evaluate the file again to go on from here.");
    case Evaluation::Stage::Stopped: return Text::tr("Stopped. Evaluate the file again to go on from here.");
    case Evaluation::Stage::Failed: return evaluation.error().message;
    default: return {};
    }
}

std::string describeArm(const Arm& arm) {
    Cells models;
    for (const auto& [role, model] : arm.forecast.models) {
        if (!std::ranges::contains(models, model))
            models.push_back(model);
    }
    return joined(models, ", ");
}

std::string markWord(Mark mark) {
    switch (mark) {
    case Mark::Pending: return Text::tr("not run");
    case Mark::Correct: return Text::tr("correct");
    case Mark::Wrong: return Text::tr("wrong");
    case Mark::Ungraded: return Text::tr("ungraded");
    case Mark::Downgraded: return Text::tr("downgraded");
    case Mark::Degraded: return Text::tr("degraded");
    case Mark::Failed: return Text::tr("failed");
    }
    std::unreachable();
}

} // namespace fusion
