#include "core/budget/prices.h"
#include "core/chat/tokens.h"
#include "core/eval/tune/model_matching.h"
#include "core/eval/tune/recorded_file.h"
#include "core/eval/tune/recorded_models.h"
#include "core/text/text.h"

#include <QRegularExpression>

#include <set>

namespace fusion {
namespace {

std::string valueIn(const FinalAnswer& answer) {
    return answer.key.substr(answer.key.find(':') + 1);
}

/// The expected answer as a vote would read it: in a JSON field, where every character counts, and in running text.
std::vector<std::string> spellingsOf(const std::string& expected) {
    static const QRegularExpression numberAfterHashes(R"((?:\A#|####)#* +(-?[\d.,]+)\s*\z)");
    const QRegularExpressionMatch marked = numberAfterHashes.match(toQString(expected));
    const std::string bare = marked.hasMatch() ? marked.captured(1).toStdString() : expected;
    std::vector<std::string> spellings;
    for (const std::string& text : {writeJson(json::object{{"answer", bare}}), bare}) {
        if (const std::optional<FinalAnswer> read = finalAnswerOf(std::string_view(text)))
            spellings.push_back(valueIn(*read));
    }
    return spellings;
}

bool isRight(const RecordedRow& row, const std::vector<std::string>& spellings, const std::string& text,
             const std::optional<FinalAnswer>& final) {
    static const QRegularExpression amount(R"(\A[$€£¥]? ?(-?[\d,]*\.?\d+)(?:%| [\pL ]+|\p{Han}+)?\z)");
    const auto passes = [&](const std::string& answer) { return gradeText(row.task, answer).correct == true; };
    if (!final)
        return passes(text);
    const std::string value = valueIn(*final);
    if (row.namesGrader && row.task.grader == Grader::Number)
        return passes(value);
    if (row.namesGrader)
        return passes(text) || (row.task.grader == Grader::Exact && passes(value));
    const QRegularExpressionMatch number = amount.match(toQString(value));
    return std::ranges::contains(spellings, value) ||
           (number.hasMatch() && std::ranges::contains(spellings, number.captured(1).remove(',').toStdString()));
}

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

Result<AnswerSheet> sheetOfRecorded(const std::vector<RecordedRow>& rows, const std::vector<std::string>& wanted,
                                    const Settings& settings) {
    const std::vector<std::string> recorded = modelsIn(rows);
    const auto models = matchModels(wanted.empty() ? recorded : wanted, recorded, Matching::AnyPart);
    if (!models)
        return std::unexpected(models.error());
    AnswerSheet sheet{*models};
    std::vector<std::optional<Price>> prices;
    std::ranges::transform(sheet.models, std::back_inserter(prices),
                           [&](const std::string& model) { return describeRecordedModel(model, settings).price; });
    for (const RecordedRow& row : rows) {
        auto& answers = sheet.rows.emplace_back(row.task.prompt).answers;
        answers.resize(sheet.models.size());
        const std::int64_t input = estimateTokens(row.task.system) + estimateTokens(row.task.prompt);
        std::vector<std::string> spellings;
        for (const RecordedAnswer& answer : row.answers) {
            const auto model = std::ranges::find(sheet.models, answer.model) - sheet.models.begin();
            if (model == std::ssize(sheet.models))
                continue;
            const Usage usage{.input = input, .output = estimateTokens(answer.text)};
            const Cost cost =
                answer.dollars ? Cost{*answer.dollars} : costOf(usage, prices[model], settings.budget.unknownPrice);
            SheetAnswer& read = answers[model].emplace(sheetAnswerOf(answer.text, answer.correct == true, cost));
            if (answer.correct)
                continue;
            if (spellings.empty())
                spellings = spellingsOf(row.task.expected);
            read.correct = isRight(row, spellings, answer.text, read.compared.final);
        }
    }
    return sheet;
}

} // namespace fusion
