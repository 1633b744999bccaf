#include "core/fusion/agreement/approval.h"

#include "core/text/json.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QRegularExpression>

namespace fusion {
namespace {

QRegularExpression reviewPattern(std::string_view key, const QString& frame) {
    static const json::value words = parseJson(resourceText("review_words.json")).value();
    QStringList choices;
    for (const json::value& word : arrayAt(words, key))
        choices << toQString(word.as_string());
    return QRegularExpression(frame.arg(choices.join('|')),
                              QRegularExpression::CaseInsensitiveOption | QRegularExpression::MultilineOption);
}

} // namespace

bool approves(std::string_view review) {
    // A verdict starts a line, after any Markdown and a label, and a mark or the line's end follows it.
    static const QString verdict =
        R"(^[ \t#*_`\[-]*(?:(?:final )?verdict|结论)?[ \t*_`:：\[]*(?:%1)[*_`\]]*[ \t]*(?:$|[.:!,;。：！，；—–-]))";
    static const QRegularExpression approval = reviewPattern("approvals", verdict);
    static const QRegularExpression objection = reviewPattern("objections", verdict);
    static const QRegularExpression praise = reviewPattern("praise", "%1");
    static const QRegularExpression reservation = reviewPattern("reservations", "%1");
    constexpr qsizetype longestRemark = 400;

    const QString text = toQString(review).remove('\r').trimmed();
    if (text.contains(objection))
        return false;
    if (text.section('\n', 0, 0).contains(approval) || text.section('\n', -1).contains(approval))
        return true;
    // Models do not always keep the form. The word may begin a sentence, which must then hold no reservation.
    static const QRegularExpression opening(R"(\A[#*_` ]*APPROVED?[*_`]* (.*))");
    if (const QRegularExpressionMatch rest = opening.match(text); rest.hasMatch())
        return !rest.captured(1).remove(praise).contains(reservation);
    // A few sentences that are all praise, with no reservation, say the same.
    static const QRegularExpression sentenceEnd(R"([.!;。！；\n]+)");
    return !text.isEmpty() && text.size() <= longestRemark &&
           std::ranges::all_of(text.split(sentenceEnd, Qt::SkipEmptyParts), [](QString sentence) {
               return sentence.contains(praise) && !sentence.remove(praise).contains(reservation);
           });
}

} // namespace fusion
