#include "core/fusion/agreement/short_answer.h"

#include "core/fusion/agreement/answer_words.h"
#include "core/fusion/agreement/number_spelling.h"

namespace fusion {
namespace {

std::optional<QString> insideQuotes(const QString& text) {
    for (const QStringView pair : {u"\"\"", u"''", u"“”", u"‘’", u"「」"}) {
        if (text.size() < 2 || text.front() != pair.front() || text.back() != pair.back())
            continue;
        if (QString inside = text.sliced(1, text.size() - 2); !inside.contains(pair.back()))
            return inside;
    }
    return std::nullopt;
}

/// Outside its strings, a space stays only between two words. The strings get one kind of quote.
QString withoutIdleSpaces(const QString& text) {
    QString tight;
    QChar quote;
    bool spaced = false;
    for (qsizetype at = 0; at < text.size(); ++at) {
        const QChar next = text[at];
        if (!quote.isNull()) {
            if (next == quote)
                quote = QChar();
            else if (next == '\'' || next == '\\')
                tight += '\\';
            tight += quote.isNull() ? QChar('\'') : next;
            if (next == '\\' && at + 1 < text.size())
                tight += text[++at];
        } else if (!next.isSpace()) {
            const bool afterWord = !tight.isEmpty() && tight.back().isLetterOrNumber();
            // "1, 000" is not a thousand, and "[1 -2]" is not "[1-2]".
            const bool beforeDigit = at + 1 < text.size() && text[at + 1].isDigit();
            if (spaced && afterWord && (next.isLetterOrNumber() || (next == '-' && beforeDigit)))
                tight += ' ';
            quote = next == '"' || (next == '\'' && (!afterWord || spaced || tight.back() == 'b')) ? next : QChar();
            tight += quote.isNull() ? next : QChar('\'');
            if (next == ',')
                tight += ' ';
        }
        spaced = next.isSpace();
    }
    return tight;
}

QString withAsciiForms(QString text) {
    constexpr char16_t fullWidthOffset = u'！' - u'!';
    for (QChar& character : text) {
        if (character >= u'！' && character <= u'～')
            character = QChar(character.unicode() - fullWidthOffset);
    }
    return text.replace(u'−', '-');
}

QString withoutWrapping(QString text) {
    static const QRegularExpression wrapped(
        R"(\A(?|\*\*([^*]+)\*\*|\*([^*]+)\*|\$\$([^$]+)\$\$|\$([^$]+)\$|\\\((.+)\\\)|\\\[(.+)\\\]|(.*[^.])[.。]|(.*\pL)[!！])\z)");
    for (auto found = wrapped.match(text = text.trimmed()); found.hasMatch(); found = wrapped.match(text))
        text = found.captured(1).trimmed();
    return text;
}

QString withoutLatexLayout(QString text) {
    static const QRegularExpression upright(R"(\\(?:text|textbf|mathrm|mathbf)\{([^{}]*)\})");
    static const QRegularExpression layout(R"(\\(?:left|right|displaystyle)\b|\\!|\\(?=[$%])|(?<=\d)\\,(?=\d{3}))");
    static const QRegularExpression space(R"(\\[,; ])");
    static const QRegularExpression fraction(R"(\\[dt]frac)");
    static const QRegularExpression degree(R"(\^\{?\\circ\}?)");
    static const QRegularExpression shortPower(R"(([\^_])\{(\w)\})");
    text.replace(upright, "\\1").remove(layout).replace(space, " ").replace(fraction, "\\frac").replace(degree, "°");
    return text.replace(shortPower, "\\1\\2").replace("{,}", ",").trimmed();
}

/// "A. Lincoln" and "E. coli" are no choices, so after a full stop the option's text must not look like a name.
std::optional<QString> choiceIn(QString text) {
    static const QRegularExpression choice =
        answerPattern("choice_words", R"(\A(?|%1 ?\(?([a-j])\)?(?:[.:] (.+))?|\(?([a-j])\)[.:]?(?: ?(\w.*|\p{Han}.*))?)"
                                      R"(|((?-i)[A-J])[.、] ?(\d.*|\p{Han}.*|\S+ \S+ .+))\z)");
    static const QRegularExpression hedge = answerPattern("hedges", R"(\A%1|\b(?-i:[A-J])\b|\b[a-j]\))");
    const QRegularExpressionMatch found = choice.match(text.remove("**"));
    if (!found.hasMatch() || found.captured(2).contains(hedge))
        return std::nullopt;
    return found.captured(1).toUpper();
}

/// Capitals inside a word stay, since "CO" is not "Co".
QString withCapitals(const QString& words) {
    QStringList each = words.split(' ', Qt::SkipEmptyParts);
    for (QString& word : each) {
        if (word.size() > 1 && word.isLower())
            word[0] = word[0].toUpper();
    }
    return each.join(' ');
}

} // namespace

QString plainLiteral(const QString& text) {
    if (auto inside = insideQuotes(text))
        return *inside;
    static const QRegularExpression unitApart(R"(\A-?\p{Sc}|\d \S|[\d%}\p{Sc}\p{Han}]\z)");
    if (auto quantity = text.contains(unitApart) ? plainQuantity(withAsciiForms(text)) : std::nullopt)
        return *quantity;
    const bool bracketed =
        text.size() > 1 && QStringView(u"[({").contains(text.front()) && QStringView(u"])}").contains(text.back());
    return bracketed ? withoutIdleSpaces(text) : text;
}

std::optional<QString> plainShortAnswer(const QString& text) {
    constexpr qsizetype mostCharacters = 200;
    static const QRegularExpression prose(R"((?:\pL{2,} .*?){8}|\p{Han}{2}.{22}|[:：]\z|\A(?:```|~~~)|\n)");
    static const QRegularExpression code(R"(\A`([^`]+)`\z)");
    static const QRegularExpression words(R"(\A[\pL ]+\z)");
    static const QRegularExpression bold(R"((?<!\w)\*\*(\w[^*]*)\*\*(?!\w))");
    if (text.size() > mostCharacters)
        return std::nullopt;
    QString answer = withoutWrapping(text);
    if (answer.isEmpty() || answer.contains(prose) || isNonAnswer(answer))
        return std::nullopt;
    if (const QRegularExpressionMatch found = code.match(answer); found.hasMatch())
        return plainLiteral(found.captured(1));
    if (!answer.contains('"') && !answer.contains('\'') && !insideQuotes(answer))
        answer = withoutWrapping(withoutLatexLayout(withAsciiForms(answer)).replace(bold, "\\1").simplified());
    if (auto inside = insideQuotes(answer))
        return inside;
    if (auto known = plainQuantity(answer).or_else([&] { return choiceIn(answer); }).or_else([&] {
            return usualSpelling("same_words", answer.toLower());
        }))
        return known;
    if (answer.contains('`'))
        return answer;
    // A space in a command or a path parts its words: "rm -rf / tmp".
    static const QRegularExpression formula(R"(\A(?:[\[({].*[\])}]|(?:\\\pL+|\pL(?!\pL)|\PL)*+|\w+(?:, ?\w+)++)\z)");
    if (answer.contains(words))
        return withCapitals(answer);
    return answer.contains(formula) ? withoutIdleSpaces(answer) : answer;
}

} // namespace fusion
