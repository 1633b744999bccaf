#include "core/eval/number_grading.h"

#include "core/fusion/agreement/final_answer.h"
#include "core/fusion/agreement/number_spelling.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QRegularExpression>

#include <cmath>

namespace fusion {
namespace {

/// Each in its plain spelling.
QStringList numbersIn(const QString& text) {
    static const QRegularExpression number(
        R"(((?<![a-z\d)])-\p{Sc}?)?(\\[dt]?frac\{\d+\}\{\d+\}|(?<![\d/.])\d+/[1-9]\d*+(?!/|\.\d)|)"
        R"((?:(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|(?<![\w.])\.\d+)(?:e[-+]?\d{1,2}(?!\d))?))");
    static const QRegularExpression idle(R"(\A0+(?=\d)|(?<=\\)[dt](?=frac))");
    QString plain = text.normalized(QString::NormalizationForm_KC).toLower();
    plain.replace(u'−', u'-').replace(u'⁄', u'/').replace("{,}", ",");
    QStringList numbers;
    for (const QRegularExpressionMatch& match : number.globalMatch(plain)) {
        if (const std::optional<QString> read = plainNumber(match.captured(1).left(1) + match.captured(2).remove(idle)))
            numbers << *read;
    }
    return numbers;
}

/// Nothing for a formula, a list or a choice of numbers: 2\sqrt{3} and "2 or 3" are neither 2 nor 3.
std::optional<QString> numberInAnswer(const QString& final) {
    static const QRegularExpression remark(R"((?<=[\w%] |[\d%])[(（][^()（）]*\pL[^()（）]*[)）]|(?<=\w )\(.*\)\z)");
    static const QRegularExpression formula(
        R"([\[{√π]|\\(?!frac|[$% ,])|\d ?(?:\^|[+*×] ?\d)|\d,? (?:or|to) |\d ?或|\A\(.*,|\A[-\d.]+(?:, [-\d.]+)+\z)");
    static const QRegularExpression fraction(R"(\\frac\{(\d+)\}\{(\d+)\})");
    const QString result = QString(final).remove(remark).section('=', -1).trimmed().replace(fraction, "\\1/\\2");
    const QStringList numbers = numbersIn(result);
    if (numbers.isEmpty() || result.contains(formula))
        return std::nullopt;
    // In "18 dollars for 9 eggs" the answer comes first, and in "9 eggs bring 18" last.
    static const QRegularExpression endsInNumber(R"(\d\W*\z)");
    return numbersIn(result.section(' ', 0, 0)).size() == 1 && !result.contains(endsInNumber) ? numbers.front()
                                                                                              : numbers.back();
}

} // namespace

Grade gradeNumber(const Task& task, std::string_view answer) {
    const std::optional<QString> final = gradedAnswerOf(answer);
    // "The answer is clear" states no number.
    const bool stated = final && !numbersIn(*final).isEmpty();
    const QStringList all = stated ? QStringList() : numbersIn(toQString(answer));
    const bool onlyWords = final && !stated && !answer.contains("\\boxed") && !trimmed(answer).starts_with('{');
    const QString found = stated                ? numberInAnswer(*final).value_or(QString())
                          : !final || onlyWords ? all.value(all.size() - 1)
                                                : QString();
    if (found.isEmpty())
        return {false, final ? Text::tr("Its final answer is %1.").arg(final->left(80))
                             : std::string(Text::tr("The answer holds no number."))};
    const QString expected = plainNumber(toQString(task.expected)).value_or(toQString(task.expected));
    // Long whole numbers that differ in their last digit are one double.
    const bool whole = task.tolerance == 0 && !(found + expected).contains('.') && !(found + expected).contains('/');
    const double roundingSlack = 4 * std::numeric_limits<double>::epsilon() * std::abs(valueOfNumber(expected));
    if (whole ? found == expected
              : std::abs(valueOfNumber(found) - valueOfNumber(expected)) <= task.tolerance + roundingSlack)
        return {true};
    return {false, stated ? Text::tr("Its final answer is %1.").arg(final->left(80))
                          : Text::tr("Its last number is %1.").arg(found.left(40))};
}

} // namespace fusion
