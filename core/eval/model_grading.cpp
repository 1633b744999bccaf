#include "core/eval/model_grading.h"

#include "core/text/strings.h"
#include "core/text/text.h"

#include <QRegularExpression>

namespace fusion {
namespace {

/// No text can close its own quotation.
std::string quotedForGrader(std::string_view tag, std::string_view text) {
    return std::format("<{0}>\n{1}\n</{0}>\n\n", tag, withTagsEscaped(text, R"(/?\s*(?:task|rubric|answer))"));
}

std::string taskAndRubric(const Task& task) {
    return quotedForGrader("task", task.system.empty() ? task.prompt : task.system + "\n\n" + task.prompt) +
           quotedForGrader("rubric", task.expected);
}

/// The word of the reply's last verdict, in capitals. A reply that is only the word will do.
QString verdictWord(std::string_view reply) {
    static const QRegularExpression verdict(
        R"((?:verdict[\s*_]*[:：]|\A(?=\W*\w+\W*\z))[\s*_`]*(?:answer[ _])?([a-z]+))",
        QRegularExpression::CaseInsensitiveOption);
    QString word;
    for (const QRegularExpressionMatch& match : verdict.globalMatch(toQString(reply)))
        word = match.captured(1).toUpper();
    return word;
}

} // namespace

std::string rubricQuestion(const Task& task, std::string_view answer) {
    return taskAndRubric(task) + quotedForGrader("answer", answer) + resourceText("prompts/grader_rubric.md");
}

Grade readRubricGrade(std::string_view reply) {
    const QString word = verdictWord(reply);
    if (word != "PASS" && word != "FAIL")
        return {.note = Text::tr("The grading model gave no verdict.")};
    return {word == "PASS", Text::tr("Model-graded: %1").arg(firstBytes(trimmed(reply), 600))};
}

std::string preferenceQuestion(const Task& task, std::string_view first, std::string_view second) {
    return taskAndRubric(task) + quotedForGrader("answer_a", first) + quotedForGrader("answer_b", second) +
           resourceText("prompts/grader_preference.md");
}

std::optional<Preference> readPreference(std::string_view reply) {
    const qsizetype index = QStringList{"A", "B", "TIE"}.indexOf(verdictWord(reply));
    return index < 0 ? std::nullopt : std::optional(static_cast<Preference>(index));
}

Preference agreedPreference(Preference inOrder, Preference swapped) {
    return inOrder != swapped && swapped != Preference::Neither ? inOrder : Preference::Neither;
}

} // namespace fusion
