#include "core/eval/report.h"

#include <ranges>

namespace fusion {
namespace {

ArmScore scoreArm(const Results& results, std::size_t arm) {
    ArmScore score;
    std::vector<Milliseconds> latencies;
    for (const std::vector<Cell>& row : results.cells) {
        const Cell& cell = row[arm];
        ++score.marks[cell.mark];
        if (!cell.isGraded())
            continue;
        ++score.graded;
        score.correct += cell.mark == Mark::Correct ? 1 : 0;
        score.fused += cell.outcome.fused ? 1 : 0;
        score.calls += cell.outcome.calls;
        score.cost += cell.outcome.cost();
        latencies.push_back(cell.outcome.latency);
    }
    score.interval = wilsonInterval(score.correct, score.graded);
    std::ranges::sort(latencies);
    if (!latencies.empty())
        score.medianLatency = (latencies[(latencies.size() - 1) / 2] + latencies[latencies.size() / 2]) / 2;
    return score;
}

void countIn(PairScore& pair, bool firstWins, bool secondWins) {
    ++pair.tasks;
    pair.fixed += firstWins && !secondWins ? 1 : 0;
    pair.broken += secondWins && !firstWins ? 1 : 0;
}

void testPairs(std::vector<PairScore>& pairs) {
    std::vector<double> values;
    for (PairScore& pair : pairs) {
        pair.p = exactSignTest(pair.fixed, pair.broken);
        values.push_back(pair.p);
    }
    for (auto [pair, adjusted] : std::views::zip(pairs, holmAdjusted(values)))
        pair.adjustedP = adjusted;
}

json::array pairsToJson(const std::vector<PairScore>& pairs, const std::vector<Arm>& arms, bool preferences) {
    json::array documents;
    for (const PairScore& pair : pairs) {
        documents.push_back(
            json::object{{"arm", arms[pair.first].name},
                         {"against", arms[pair.second].name},
                         {"tasks", pair.tasks},
                         {preferences ? "won" : "fixed", pair.fixed},
                         {preferences ? "lost" : "broken", pair.broken},
                         {"p", pair.p},
                         {"p_adjusted", pair.adjustedP},
                         {"better", toJson(pair.better().transform([&](std::size_t arm) { return arms[arm].name; }))}});
    }
    return documents;
}

json::value armToJson(const Arm& arm, const ArmScore& score) {
    return json::object{{"name", arm.name},
                        {"models", toJson(arm.forecast.models)},
                        {"settings_version", arm.contestant.settingsVersion},
                        {"graded", score.graded},
                        {"correct", score.correct},
                        {"score", toJson(score.score())},
                        {"interval_95", json::array{score.interval.low, score.interval.high}},
                        {"fused", score.fused},
                        {"marks", toJson(score.marks)},
                        {"calls", score.calls},
                        {"usd", score.cost.dollars},
                        {"unpriced_calls", score.cost.unpricedCalls},
                        {"usd_per_correct", toJson(score.costPerCorrect())},
                        {"median_latency_ms", toJson(score.medianLatency)}};
}

} // namespace

std::optional<double> ArmScore::score() const {
    return graded > 0 ? std::optional(static_cast<double>(correct) / graded) : std::nullopt;
}

std::optional<double> ArmScore::costPerCorrect() const {
    return correct > 0 ? std::optional(cost.dollars / correct) : std::nullopt;
}

std::optional<std::size_t> PairScore::better() const {
    return adjustedP < significanceLevel ? std::optional(fixed > broken ? first : second) : std::nullopt;
}

Report reportOn(const Results& results) {
    Report report{.modelGradedTasks =
                      static_cast<int>(std::ranges::count(results.tasks, Grader::Rubric, &Task::grader))};
    const std::size_t arms = results.resolved.arms.size();
    for (std::size_t first = 0; first < arms; ++first) {
        report.arms.push_back(scoreArm(results, first));
        for (std::size_t second = first + 1; second < arms; ++second) {
            PairScore& pair = report.pairs.emplace_back(first, second);
            for (const std::vector<Cell>& row : results.cells) {
                if (row[first].isGraded() && row[second].isGraded())
                    countIn(pair, row[first].mark == Mark::Correct, row[second].mark == Mark::Correct);
            }
            if (report.modelGradedTasks == 0)
                continue;
            PairScore& preferred = report.preferences.emplace_back(first, second);
            for (const Duel& duel : results.duels) {
                if (duel.first == first && duel.second == second)
                    countIn(preferred, duel.preference == Preference::First, duel.preference == Preference::Second);
            }
        }
    }
    testPairs(report.pairs);
    testPairs(report.preferences);
    return report;
}

json::value reportToJson(const Results& graded) {
    const Results results = maskedResults(graded);
    const Report report = reportOn(results);
    const std::vector<Arm>& arms = results.resolved.arms;
    json::array scores;
    std::ranges::transform(arms, report.arms, std::back_inserter(scores), armToJson);
    json::array tasks;
    for (const auto& [task, row] : std::views::zip(results.tasks, results.cells)) {
        json::object cells;
        for (const auto& [arm, cell] : std::views::zip(arms, row)) {
            json::object fields{{"mark", nameOf(cell.mark)}, {"note", cell.note}};
            if (!cell.outcome.runId.empty()) {
                const json::value outcome = toJson(cell.outcome);
                fields.insert(outcome.as_object().begin(), outcome.as_object().end());
            }
            cells[arm.name] = std::move(fields);
        }
        tasks.push_back(json::object{{"id", task.id},
                                     {"prompt", task.prompt},
                                     {"grader", nameOf(task.grader)},
                                     {"expected", task.expected},
                                     {"arms", std::move(cells)}});
    }
    return json::object{{"format", 1},
                        {"file", results.file.toStdString()},
                        {"arms", std::move(scores)},
                        {"pairs", pairsToJson(report.pairs, arms, false)},
                        {"model_graded", json::object{{"tasks", report.modelGradedTasks},
                                                      {"grader", toJson(results.resolved.grader.forecast.models)},
                                                      {"preferences", pairsToJson(report.preferences, arms, true)}}},
                        {"tasks", std::move(tasks)}};
}

} // namespace fusion
