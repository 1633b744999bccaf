#include "core/eval/tune/answer_sheet.h"

#include "core/fusion/strategies/vote_tally.h"
#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {

SheetAnswer sheetAnswerOf(const std::string& text, bool correct, Cost cost) {
    Reply reply;
    reply.parts.push_back({TextPart{text}});
    return {comparedAnswerOf(reply), trimmed(text).empty(), correct, cost};
}

AnswerSheet sheetOfResults(const Results& results) {
    AnswerSheet sheet;
    std::ranges::transform(results.resolved.arms, std::back_inserter(sheet.models), &Arm::name);
    for (const auto& [task, cells] : std::views::zip(results.tasks, results.cells)) {
        SheetRow& row = sheet.rows.emplace_back(task.prompt);
        for (const Cell& cell : cells) {
            std::optional<SheetAnswer>& answer = row.answers.emplace_back();
            if (cell.isGraded())
                answer = sheetAnswerOf(cell.outcome.answer, cell.mark == Mark::Correct, cell.outcome.cost());
        }
    }
    return sheet;
}

std::vector<std::string> dropIncomplete(AnswerSheet& sheet) {
    constexpr double leastShare = 0.8;
    std::vector<std::string> losses;
    std::vector<int> counts(sheet.models.size());
    for (const SheetRow& row : sheet.rows) {
        for (std::size_t model = 0; model < counts.size(); ++model)
            counts[model] += row.answers[model] ? 1 : 0;
    }
    const std::size_t tasks = sheet.rows.size();
    std::vector<std::string> gaps;
    for (auto model = std::ssize(counts); model-- > 0;) {
        if (counts[model] < leastShare * std::ranges::max(counts)) {
            losses.push_back(Text::tr("%1 is left out, as it has graded answers to only %2 of the %3 tasks.")
                                 .arg(sheet.models[model], counts[model], tasks));
            sheet.models.erase(sheet.models.begin() + model);
            for (SheetRow& row : sheet.rows)
                row.answers.erase(row.answers.begin() + model);
        } else if (std::cmp_less(counts[model], tasks)) {
            gaps.insert(gaps.begin(), Text::tr("%1 lacks %2").arg(sheet.models[model], tasks - counts[model]));
        }
    }
    const std::size_t dropped = std::erase_if(sheet.rows, [](const SheetRow& row) {
        return !std::ranges::all_of(row.answers, [](const auto& answer) { return answer.has_value(); });
    });
    if (dropped > 0) {
        losses.push_back(Text::tr("Tasks left out for want of a graded answer from every model: %1 of %2 (%3).")
                             .arg(dropped, tasks, joined(gaps, ", ")));
    }
    return losses;
}

Result<void> checkEnough(const std::vector<std::string>& models, std::size_t tasks) {
    constexpr std::size_t fewestTasks = 20;
    if (models.size() < 2) {
        return std::unexpected(invalidRequest(
            Text::tr("tune needs two models to compare and three for a panel, and has %1. Name more with --models, "
                     "or record more.")
                .arg(models.empty() ? std::string(Text::tr("none")) : Text::tr("only %1").arg(models.front()))));
    }
    if (tasks < fewestTasks) {
        return std::unexpected(invalidRequest(
            Text::tr("tune needs at least %1 tasks, half to choose on and half to report on, and has %2. It takes "
                     "some hundreds to tell close models apart.")
                .arg(fewestTasks, tasks)));
    }
    return {};
}

} // namespace fusion
