#include "core/fusion/agreement/stated_answer.h"

#include "core/fusion/agreement/answer_words.h"
#include "core/fusion/agreement/number_spelling.h"
#include "core/fusion/agreement/short_answer.h"
#include "core/text/code_fence.h"

namespace fusion {
namespace {

constexpr qsizetype longestStatement = 400;

struct Statement {
    std::optional<QString> answer; ///< Nothing if what is labelled is not short.
    bool final = false;
    qsizetype line = 0;
    qsizetype column = 0;
};

/// The lines that are not blank. Each block of fenced code is one line of backticks.
QStringList linesOutsideCode(const QString& text) {
    QStringList lines;
    CodeFence fence;
    for (const QString& line : text.split('\n')) {
        const bool wasOpen = fence.isOpen();
        fence.read(line.toStdString());
        if (!wasOpen && !line.trimmed().isEmpty())
            lines << (fence.isOpen() ? "```" : line.trimmed());
    }
    return lines;
}

const QRegularExpression& boxStart() {
    static const QRegularExpression pattern(R"(\\(?:boxed|fbox) ?\{)");
    return pattern;
}

/// The unit that follows a box, with a space before it. Any other word is just the rest of the sentence.
QString unitAfterBox(QStringView rest) {
    static const QRegularExpression word(R"(\A(?:[\s$*]|\\[)\], ]|\\text\{|\\(?=%))*+([\pL%°]+))");
    const QString unit = word.matchView(rest.left(longestStatement)).captured(1);
    return usualSpelling("same_units", unit) ? ' ' + unit : QString();
}

std::optional<QString> boxContent(QStringView afterBrace) {
    int depth = 1;
    for (qsizetype at = 0; at < std::min(afterBrace.size(), longestStatement); ++at) {
        depth += (afterBrace[at] == '{' ? 1 : 0) - (afterBrace[at] == '}' ? 1 : 0);
        if (depth == 0)
            return afterBrace.first(at).toString() + unitAfterBox(afterBrace.sliced(at + 1));
    }
    return std::nullopt;
}

/// Up to the end of the sentence or the start of an explanation, unless that is inside a quotation.
QString firstClause(const QString& text) {
    static const QRegularExpression end = answerPattern(
        "explanation_starts",
        R"((?:"[^"]*"|`[^`]*`|(?<!\w)'[^']*')(*SKIP)(*FAIL)|%1|(?<!\b\pL|\b(?-i:[A-Z][a-z]))\.(?=\**\s)|。)");
    static const QRegularExpression choiceThenSentence(R"(\A\**([A-J])\**\.\** (?:The|This|It|That) )");
    if (const QRegularExpressionMatch found = choiceThenSentence.match(text); found.hasMatch())
        return found.captured(1);
    QString clause = text.left(text.indexOf(end)).trimmed();
    // The other half of the bold marks went with the label or the full stop.
    if (clause.count("**") == 1 && (clause.startsWith("**") || clause.endsWith("**") || clause.endsWith("**.")))
        clause.remove("**");
    return clause;
}

/// What stands after a label, on its line or else on the next.
std::optional<QString> answerAfter(const QStringList& lines, qsizetype line, qsizetype column) {
    static const QRegularExpression goesOn(R"(\A(?:[-*+] |\d+[.)] |[^.。:：]{1,40}\z))");
    static const QRegularExpression listItem(R"(\A(?:[-*+]|\d+[.)]) )");
    static const QRegularExpression newTopic = answerPattern("explanation_heads", R"(\A(?:#|\*\*|%1))");
    static const QRegularExpression saidAgain = answerPattern("phrases", R"(\A%1 ?)");
    QString rest = lines[line].mid(column, longestStatement).trimmed();
    // A box below its label is read where it stands.
    if (rest.isEmpty() && (lines.value(line + 1) + lines.value(line + 2)).contains(boxStart()))
        return std::nullopt;
    const bool below = rest.isEmpty() && line + 1 < lines.size();
    if (below)
        rest = lines[++line].left(longestStatement);
    const QString next = lines.value(line + 1);
    const bool standsApart = next.contains(newTopic);
    if (((below || next.contains(listItem)) && rest.contains(listItem)) ||
        (next.contains(goesOn) && !standsApart && !rest.endsWith('.')))
        return std::nullopt;
    return plainShortAnswer(firstClause(rest.remove(saidAgain)));
}

bool isHedged(const QString& line, qsizetype column) {
    static const QRegularExpression hedge = answerPattern("hedges", R"((?:%1|"|//|\A# )[^.。,，;]*\z)");
    constexpr qsizetype reach = 80;
    return QStringView(line).first(column).right(reach).contains(hedge);
}

/// In the middle of an essay, "the answer is education" is a turn of phrase.
bool isCheckable(const QString& answer) {
    return answer.size() == 1 || plainQuantity(answer) || usualSpelling("same_words", answer.toLower());
}

void readLine(const QStringList& lines, qsizetype index, std::vector<Statement>& found) {
    static const QRegularExpression label =
        answerPattern("labels", R"(\A[#>* ]{0,10}【?%1(?:】[:：]?|\**\s?[:：](?:\*\*(?=\s|\z))?|\*\*|\z))");
    static const QRegularExpression phrase = answerPattern("phrases", R"(%1(?:\*\*(?=[\s:]))?\s?[:：]?)");
    static const QRegularExpression finalWord = answerPattern("final_words");
    const QString& line = lines[index];
    if (line.contains(boxStart())) {
        const bool labelledFinal = !found.empty() && found.back().final && !found.back().answer;
        if (!found.empty() && !found.back().answer && found.back().line >= index - 2)
            found.pop_back();
        const bool final = labelledFinal || line.contains(finalWord);
        for (const QRegularExpressionMatch& match : boxStart().globalMatch(line)) {
            const auto content = boxContent(QStringView(line).sliced(match.capturedEnd()));
            if (content != "" && !isHedged(line, match.capturedStart()))
                found.push_back({content.and_then(plainShortAnswer), final, index, match.capturedEnd()});
            else if (content != "")
                found.push_back({std::nullopt, final, index});
        }
    } else if (const QRegularExpressionMatch match = label.match(line); match.hasMatch()) {
        found.push_back({answerAfter(lines, index, match.capturedEnd()), match.captured().contains(finalWord), index,
                         match.capturedEnd()});
    } else if (line.startsWith("####") && index + 1 == lines.size()) {
        if (auto answer = plainShortAnswer(line.sliced(4)); answer && isCheckable(*answer))
            found.push_back({std::move(answer), true, index});
    } else {
        for (const QRegularExpressionMatch& said : phrase.globalMatch(line)) {
            if (isHedged(line, said.capturedStart()))
                continue;
            const bool final = said.captured().contains(finalWord);
            auto answer = answerAfter(lines, index, said.capturedEnd());
            if (answer &&
                (final || isCheckable(*answer) || index + 1 == lines.size() || said.capturedEnd() == line.size()))
                found.push_back({std::move(answer), final, index, said.capturedEnd()});
            else
                found.push_back({std::nullopt, final, index});
        }
    }
}

} // namespace

std::optional<QString> lastBoxIn(const QString& text) {
    const QString prose = linesOutsideCode(text).join(' ');
    std::optional<QString> last;
    for (const QRegularExpressionMatch& match : boxStart().globalMatch(prose)) {
        if (auto content = boxContent(QStringView(prose).sliced(match.capturedEnd())); content && !content->isEmpty())
            last = std::move(content);
    }
    return last;
}

std::optional<QString> statedAnswerIn(const QString& text) {
    static const QRegularExpression tagged(R"(<answer>\s*+([^<>]{1,200})</answer>)");
    const QStringList lines =
        linesOutsideCode(text.contains("</answer>") ? QString(text).replace(tagged, "\nAnswer: \\1\n") : text);
    std::vector<Statement> found;
    for (qsizetype index = 0; index < lines.size(); ++index)
        readLine(lines, index, found);
    if (found.empty())
        return std::nullopt;
    const Statement& last = found.back();
    if (retracts(lines.sliced(last.line).join('\n').sliced(last.column)))
        return std::nullopt;
    if (last.final && std::ranges::count(found, true, &Statement::final) == 1)
        return last.answer;
    QStringList answers;
    for (const Statement& statement : found) {
        if (!statement.answer)
            return std::nullopt;
        answers << *statement.answer;
    }
    return answers.count(answers.front()) == answers.size() ? answers.front() : answers.join('\n');
}

} // namespace fusion
