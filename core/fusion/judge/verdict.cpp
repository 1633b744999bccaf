#include "core/fusion/judge/verdict.h"

#include "core/text/text.h"

#include <QRegularExpression>

namespace fusion {
namespace {

QRegularExpression caseless(const QString& pattern) {
    return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption);
}

/// A label is a whole line, or the start of one up to a mark. Groups 1 to 4 are the kinds, and 5 a list of rulings.
const QRegularExpression& labelPattern() {
    static const QRegularExpression pattern =
        caseless(R"(^[\s#>*_+-]*(?:\d+[.)、]\s*)?[*_]*(?:(consensus|agreements?|共识))"
                 R"(|((?:disagreements?|contradictions?|conflicts?)(?: (?:and|with|&) (?:my |their )?rulings?)?)"
                 R"(|分歧(?:[与及和]裁[定决])?)|((?:unique )?insights?|独[到特有](?:见解|洞察|洞见)))"
                 R"(|(blind[ -]?spots?|盲[点区])|(rulings|裁[定决](?=[*_\s]*$))))"
                 R"((?:[*_]*\s*[.:。:：—][*_]*\s*|[*_]+\s*|\s*$))");
    return pattern;
}

/// A judge that writes Chinese translates the built-in roles.
bool namesWorker(const QString& text, const std::string& worker) {
    static const std::map<std::string, QString> inChinese{
        {role::architect, "|架构师"}, {role::implementer, "|实[现施]者"}, {role::critic, "|批[评判][者家]|评审者"}};
    const QString name = QRegularExpression::escape(toQString(worker)).replace("\\-", "[ -]");
    return text.contains(
        caseless("(?<![a-z])" + name + "(?![a-z0-9])" + (inChinese.contains(worker) ? inChinese.at(worker) : "")));
}

Finding findingOf(QString text, const std::vector<std::string>& workers) {
    static const QRegularExpression ruling = caseless(R"([\s*_-]*(?:\bruling|裁[定决])[*_]*\s*[:：][*_]*\s*)");
    Finding finding;
    std::ranges::copy_if(workers, std::back_inserter(finding.workers),
                         [&](const std::string& worker) { return namesWorker(text, worker); });
    if (const QRegularExpressionMatch found = ruling.match(text); found.hasMatch()) {
        finding.ruling = text.sliced(found.capturedEnd()).trimmed().toStdString();
        text.truncate(found.capturedStart());
    }
    finding.text = text.trimmed().toStdString();
    return finding;
}

} // namespace

std::optional<Verdict> readVerdict(std::string_view analysis, const std::vector<std::string>& workers) {
    static const QRegularExpression bullet(R"(^(?:[-*+•]\s+|\d+[.)]\s+|\d+、))");
    static const QRegularExpression onlyRuling = caseless(R"(^[\s*_-]*(?:ruling|裁[定决])[*_]*\s*[:：])");
    constexpr int rulingsGroup = 5;
    std::map<FindingKind, QStringList> items;
    QStringList* list = nullptr;
    bool startsItem = true;
    for (QString line : toQString(analysis).split('\n')) {
        // Code and tables need the room of the whole text.
        if (line.trimmed().startsWith("```") || line.trimmed().startsWith('|'))
            return std::nullopt;
        if (const QRegularExpressionMatch label = labelPattern().match(line); label.hasMatch()) {
            const int group = label.lastCapturedIndex();
            list = &items[group == rulingsGroup ? FindingKind::Disagreement : static_cast<FindingKind>(group - 1)];
            line.slice(label.capturedEnd());
            startsItem = true;
        }
        if (line.trimmed().isEmpty() || line.trimmed() == "---") {
            startsItem = true;
            continue;
        }
        if (!list || line.startsWith('#'))
            return std::nullopt;
        if (list->isEmpty() || ((startsItem || line.contains(bullet)) && !line.contains(onlyRuling)))
            list->append(line.remove(bullet));
        else
            list->last() += '\n' + line.trimmed();
        startsItem = false;
    }
    if (items.size() < 2)
        return std::nullopt;
    Verdict verdict;
    for (auto& [kind, texts] : items)
        std::ranges::transform(texts, std::back_inserter(verdict[kind]),
                               [&](const QString& text) { return findingOf(text, workers); });
    return verdict;
}

std::string findingLabels(bool chinese) {
    return chinese ? "**共识**, **分歧**, **独到见解**, **盲点**"
                   : "**Consensus**, **Disagreements**, **Unique insights**, **Blind spots**";
}

std::string_view rulingLabel(bool chinese) {
    return chinese ? "裁定" : "Ruling";
}

} // namespace fusion
