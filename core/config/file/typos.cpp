#include "core/config/file/typos.h"

#include "core/config/schema/setting_description.h"
#include "core/text/text.h"

#include <QRegularExpression>

#include <set>

namespace fusion {
namespace {

bool isKeyName(const QString& word) {
    static const std::set<std::string> names = [] {
        std::set<std::string> all{"format", "providers"};
        for (const SettingDescriptions& table :
             {describeSettings(), describeProviderSettings(), describeModelSettings()}) {
            for (const SettingDescription& setting : table) {
                for (const std::string& step : pathOf(setting.key))
                    all.insert(step);
            }
        }
        return all;
    }();
    return names.contains(word.toStdString());
}

std::optional<std::string> slipIn(const QString& line) {
    static const QRegularExpression tab("^ *\t");
    static const QRegularExpression wideSpace("^ *[\u00A0\u3000]");
    static const QRegularExpression wideGap("(?:^ *(?:- +)?|[{,] *)([\\w./*-]+):[\u00A0\u3000]");
    static const QRegularExpression wideColon("(?:^ *(?:- +)?|[{,] *)([\\w./*-]+) *：");
    static const QRegularExpression tightColon(R"((?:^ *(?:- +)?|[{,] *)(\w+)(?::\S| *=))");
    static const QRegularExpression noColon(R"(\b((?:api|admin)_key) +[^\s:])");
    static const QRegularExpression wideComma(R"(: +[\[{][^"']*[，、]|: +[【［])");
    static const QRegularExpression curlyQuote("(?:: +|^ *- +|[\\[,] *)[“‘]");
    static const QRegularExpression bareVariable(R"((?:: +|- +)[\[{].*?(\$\{\w+\}))");
    if (line.startsWith("```"))
        return Text::tr("This line is a Markdown code fence, copied along with the settings. Remove it and its pair.");
    if (line.contains(tab))
        return Text::tr("This line is indented with a tab. YAML allows only spaces.");
    if (line.contains(wideSpace))
        return Text::tr("This line is indented with a full-width or no-break space. Use ordinary spaces.");
    if (const auto match = wideGap.match(line); match.hasMatch()) {
        return Text::tr("The space after %1 is a full-width or no-break one, as web pages give. Type it again.")
            .arg(match.captured(1));
    }
    if (const auto match = wideColon.match(line); match.hasMatch())
        return Text::tr("%1 is followed by a full-width colon (：). Use \":\" and a space.").arg(match.captured(1));
    if (const auto match = tightColon.match(line); match.hasMatch() && isKeyName(match.captured(1)))
        return Text::tr("%1 must be followed by a colon and a space.").arg(match.captured(1));
    if (const auto match = noColon.match(line); match.hasMatch())
        return Text::tr("%1 must be followed by a colon and a space.").arg(match.captured(1));
    if (line.contains(wideComma))
        return Text::tr("This list has a full-width comma or bracket. Write it as [one, two].");
    if (line.contains(curlyQuote))
        return Text::tr("This value is in curly quotes. Use straight ones.");
    if (const auto match = bareVariable.match(line); match.hasMatch())
        return Text::tr("Inside brackets or braces, %1 must be in quotes.").arg(match.captured(1));
    return std::nullopt;
}

} // namespace

std::optional<Typo> findTypo(const QString& text) {
    static const QRegularExpression commentOrQuoted(R"((?:^|\s)#.*|(?<=^|[\s\[{,])(?:"(?:[^"\\]|\\.)*+"|'[^']*'))");
    static const QRegularExpression proseStart(R"(^ *prompt:|: +[|>][-+\d]*\s*$)");
    static const QRegularExpression content("[^ ]");
    qsizetype proseIndent = -1;
    int number = -1;
    for (QString line : text.split('\n')) {
        ++number;
        if (line.contains(QChar::ReplacementCharacter) || line.contains(QChar::Null))
            return Typo{number, Text::tr("This line is not UTF-8 text. Save the file as UTF-8.")};
        const qsizetype indent = line.indexOf(content);
        if (line.remove(commentOrQuoted).trimmed().isEmpty() || (proseIndent >= 0 && indent > proseIndent))
            continue;
        proseIndent = line.contains(proseStart) ? indent : -1;
        if (const auto cause = proseIndent < 0 ? slipIn(line) : std::nullopt)
            return Typo{number, *cause};
    }
    return std::nullopt;
}

} // namespace fusion
