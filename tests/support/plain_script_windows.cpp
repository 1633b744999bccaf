#include "tests/support/plain_script_windows.h"

#include <QRegularExpression>

namespace fusion {

std::optional<std::vector<PlainCommand>> plainCommands(const QString& script, const QString& home) {
    static const QString word = R"((?:'[^']*'|"[^"$\\]*"|[^\s'"$\\;&|<>*()])+)";
    static const QRegularExpression command(R"(\G\s*(?:cd; )?(?:echo (\S+) \| )?"\$0"((?: +)" + word +
                                            R"()*) *(>&2)? *(;|&&|\z))");
    static const QRegularExpression quoted(R"re('([^']*)'|"([^"]*)")re");
    std::vector<PlainCommand> commands;
    QRegularExpressionMatch last;
    for (const QRegularExpressionMatch& match : command.globalMatch(script)) {
        PlainCommand& next = commands.emplace_back();
        for (const QRegularExpressionMatch& each : QRegularExpression(word).globalMatch(match.captured(2))) {
            const QString text = each.captured().replace(quoted, R"(\1\2)");
            next.arguments << (each.captured().startsWith("~/") ? home + text.sliced(1) : text);
        }
        next.input = match.hasCaptured(1) ? match.captured(1).toUtf8() + '\n' : QByteArray();
        next.outputToErrors = match.hasCaptured(3);
        next.needsSuccess = last.captured(4) == "&&";
        last = match;
    }
    return last.capturedEnd() == script.size() ? std::optional(commands) : std::nullopt;
}

} // namespace fusion
