#include "core/platform/command_line_windows.h"

#include "core/platform/process.h"

#include <QRegularExpression>

namespace fusion {

QString quotedWord(QString word) {
    // Backslashes count only before a quote. A doubled quote, unlike \", leaves cmd.exe inside the quotes.
    static const QRegularExpression beforeQuote(R"((\\+)(?="|\z))");
    return '"' + word.replace(beforeQuote, R"(\1\1)").replace('"', R"("")") + '"';
}

QString shellWord(QString word) {
    static const QRegularExpression special(R"([^\p{L}\p{N}_/.:-]|\A\z)");
    return word.contains(special) ? quotedWord(std::move(word)) : word;
}

} // namespace fusion
