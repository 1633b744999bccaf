#include "core/eval/graders.h"

#include "core/agents/contract/outputs.h"
#include "core/agents/contract/schema.h"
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

Grade gradeNumber(const Task& task, std::string_view answer) {
    static const QRegularExpression number(
        R"((?:(?<![a-z\d)])-)?(?:(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|(?<![\w.])\.\d+)(?:e[-+]?\d+)?)");
    QString last;
    for (const QRegularExpressionMatch& match : number.globalMatch(comparable(answer)))
        last = match.captured();
    if (last.isEmpty())
        return {false, Text::tr("The answer holds no number.")};
    const double expected = toQString(task.expected).toDouble();
    const double roundingSlack = 4 * std::numeric_limits<double>::epsilon() * std::abs(expected);
    const bool near = std::abs(QString(last).remove(',').toDouble() - expected) <= task.tolerance + roundingSlack;
    return {near, near ? "" : Text::tr("Its last number is %1.").arg(last.left(40))};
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
    case Grader::Exact: return {isExactly(task, answer)};
    case Grader::Number: return gradeNumber(task, answer);
    case Grader::Contains: return {comparable(answer).contains(comparable(task.expected))};
    case Grader::Regex: return {patternOf(task).match(toQString(trimmed(answer))).hasMatch()};
    case Grader::JsonSchema: return gradeJson(task, answer);
    default: return {};
    }
}

std::optional<std::string> findGraderFault(const Task& task) {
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
