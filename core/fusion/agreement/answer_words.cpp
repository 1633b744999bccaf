#include "core/fusion/agreement/answer_words.h"

#include "core/text/json.h"
#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {
namespace {

const json::value& answerWords() {
    static const json::value table = parseJson(resourceText("final_answers.json")).value();
    return table;
}

} // namespace

QRegularExpression answerPattern(std::string_view list, const QString& frame) {
    QStringList patterns;
    for (const json::value& pattern : answerWords().at(list).as_array())
        patterns << toQString(pattern.as_string());
    return QRegularExpression(frame.arg("(?:" + patterns.join('|') + ')'), QRegularExpression::CaseInsensitiveOption);
}

std::optional<QString> usualSpelling(std::string_view table, const QString& word) {
    const json::value wanted(word.toStdString());
    for (const auto& [usual, spellings] : answerWords().at(table).as_object()) {
        if (std::ranges::contains(spellings.as_array(), wanted))
            return toQString(usual);
    }
    return std::nullopt;
}

bool isNonAnswer(const QString& text) {
    static const QRegularExpression pattern = answerPattern("non_answers", R"(\A[\s*_]{0,8}%1)");
    return text.contains(pattern);
}

bool retracts(const QString& text) {
    static const QRegularExpression pattern = answerPattern("retractions");
    return text.contains(pattern);
}

} // namespace fusion
