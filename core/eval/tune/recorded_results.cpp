#include "core/budget/prices.h"
#include "core/chat/tokens.h"
#include "core/eval/tune/model_matching.h"
#include "core/eval/tune/recorded_file.h"
#include "core/eval/tune/recorded_models.h"

#include <set>

namespace fusion {
namespace {

std::vector<std::string> modelsIn(const std::vector<RecordedRow>& rows) {
    std::set<std::string> models;
    for (const RecordedRow& row : rows) {
        models.insert(row.failedModels.begin(), row.failedModels.end());
        for (const RecordedAnswer& answer : row.answers)
            models.insert(answer.model);
    }
    return {models.begin(), models.end()};
}

} // namespace

Result<Results> resultsOfRecorded(const std::vector<RecordedRow>& rows, const std::vector<std::string>& wanted,
                                  const Settings& settings) {
    const std::vector<std::string> recorded = modelsIn(rows);
    const auto models = matchModels(wanted.empty() ? recorded : wanted, recorded, Matching::AnyPart);
    if (!models)
        return std::unexpected(models.error());
    Results results;
    std::vector<std::optional<Price>> prices;
    for (const std::string& model : *models) {
        results.resolved.arms.push_back({model});
        prices.push_back(describeRecordedModel(model, settings).price);
    }
    for (const RecordedRow& row : rows) {
        results.tasks.push_back(row.task);
        std::vector<Cell>& cells = results.cells.emplace_back(models->size(), Cell{Mark::Failed});
        const std::int64_t input = estimateTokens(row.task.system) + estimateTokens(row.task.prompt);
        for (const RecordedAnswer& answer : row.answers) {
            const auto model = std::ranges::find(*models, answer.model) - models->begin();
            if (model == std::ssize(*models))
                continue;
            const Usage usage{.input = input, .output = estimateTokens(answer.text)};
            const Cost cost =
                answer.dollars ? Cost{*answer.dollars} : costOf(usage, prices[model], settings.budget.unknownPrice);
            const Grade grade = answer.correct ? Grade{answer.correct} : gradeText(row.task, answer.text);
            cells[model] = {grade.correct == true ? Mark::Correct : Mark::Wrong,
                            {.ending = TrialEnding::Answered,
                             .answer = answer.text,
                             .calls = 1,
                             .dollars = cost.dollars,
                             .unpricedCalls = cost.unpricedCalls},
                            grade.note};
        }
    }
    return results;
}

} // namespace fusion
