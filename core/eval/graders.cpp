#include "core/eval/graders.h"

#include "core/agents/contract/outputs.h"
#include "core/agents/contract/schema.h"
#include "core/eval/assertions.h"
#include "core/eval/number_grading.h"
#include "core/fusion/agreement/final_answer.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QRegularExpression>

namespace fusion {
namespace {

/// Without the differences that no reader would count: case, full-width forms and runs of white space.
QString comparable(std::string_view text) {
    return toQString(text).normalized(QString::NormalizationForm_KC).toCaseFolded().replace(u'−', u'-').simplified();
}

/// Without a label, emphasis, quotation marks or a full stop around it.
QString bareAnswer(std::string_view text) {
    static const QRegularExpression dressing(
        R"(\A[\s*_`#>"“「]*(?:(?:(?:the )?(?:final )?answer(?: is:?|[*_]*:)|(?:最终)?答案(?:是:?|为:?|[*_]*:))[\s*_`"“「]*)?)"
        R"(|[\s*_`"”」.。]+\z)");
    return comparable(text).remove(dressing);
}

bool isExactly(const Task& task, std::string_view answer) {
    const QString expected = bareAnswer(task.expected);
    // An expected answer that is all dressing, such as "**", is taken literally.
    if (expected.isEmpty())
        return comparable(answer) == comparable(task.expected);
    std::string_view body = trimmed(answer);
    if (body.ends_with("\n```"))
        body = trimmed(body.substr(0, body.size() - 3));
    return bareAnswer(answer) == expected || bareAnswer(body.substr(body.rfind('\n') + 1)) == expected;
}

/// The expected answer as a vote would read it: in a JSON field, where every character counts, and in running text.
bool agreesWith(const Task& task, const QString& final) {
    return gradedAnswerOf(writeJson(json::object{{"answer", task.expected}})) == final ||
           gradedAnswerOf(task.expected) == final;
}

Grade gradeAnswer(const Task& task, std::string_view answer) {
    const std::optional<QString> final = gradedAnswerOf(answer);
    if (!final)
        return {isExactly(task, answer)};
    // A vote takes 1.10 for 1.1, and this grader does not.
    const bool correct =
        task.grader == Grader::Exact
            ? isExactly(task, answer) ||
                  (comparable(answer).contains(bareAnswer(task.expected)) &&
                   (agreesWith(task, *final) || comparable(final->toStdString()) == comparable(task.expected)))
            : agreesWith(task, *final);
    return {correct, correct ? "" : Text::tr("Its final answer is %1.").arg(final->left(80))};
}

Grade gradeJson(const Task& task, std::string_view answer) {
    const json::value schema = parseJson(task.expected).value_or(nullptr);
    const std::optional<json::value> found = extractJson(answer, [](const json::value&) { return false; });
    if (!found)
        return {false, Text::tr("The answer holds no JSON.")};
    const std::vector<std::string> violations = schemaViolations(schema, *found);
    return {violations.empty(), joined(violations, " ")};
}

QRegularExpression patternOf(const Task& task) {
    return QRegularExpression(toQString(task.expected), QRegularExpression::MultilineOption);
}

} // namespace

Grade gradeText(const Task& task, std::string_view answer) {
    switch (task.grader) {
    case Grader::Exact:
    case Grader::Answer: return gradeAnswer(task, answer);
    case Grader::Assertions: return gradeAssertions(task.assertions, answer);
    case Grader::Number: return gradeNumber(task, answer);
    case Grader::Contains: return {comparable(answer).contains(comparable(task.expected))};
    case Grader::Regex: return {patternOf(task).match(toQString(trimmed(answer))).hasMatch()};
    case Grader::JsonSchema: return gradeJson(task, answer);
    default: return {};
    }
}

std::optional<std::string> findGraderFault(const Task& task) {
    for (const Assertion& assertion : task.assertions) {
        if (std::optional<std::string> fault = findAssertionFault(assertion))
            return fault;
    }
    if (task.grader == Grader::Regex && !patternOf(task).isValid())
        return Text::tr("The regular expression is not valid: %1.").arg(patternOf(task).errorString());
    if (task.grader != Grader::JsonSchema)
        return std::nullopt;
    const auto schema = parseJson(task.expected);
    if (!schema || !schema->is_object())
        return Text::tr("The schema must be a JSON object. %1").arg(schema.error_or(""));
    return findSchemaFault(*schema);
}

} // namespace fusion
