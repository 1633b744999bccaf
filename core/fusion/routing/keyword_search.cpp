#include "core/fusion/routing/keyword_search.h"

#include "core/text/code_fence.h"
#include "core/text/json.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QRegularExpression>
#include <QStringTokenizer>

#include <array>

namespace fusion {
namespace {

const std::vector<QRegularExpression>& patternsToSkip(Skip kind) {
    static const auto patterns = [] {
        const json::value table = parseJson(resourceText("routing_patterns.json")).value();
        const auto compile = [&](std::string_view list) {
            std::vector<QRegularExpression> compiled;
            for (const json::value& written : arrayAt(table, list)) {
                std::string pattern(written.as_string());
                for (const auto& [name, part] : table.at("parts").as_object())
                    pattern = replaced(std::move(pattern), name, part.as_string());
                compiled.emplace_back(toQString(pattern), QRegularExpression::MultilineOption);
            }
            return compiled;
        };
        return std::array{compile("not_prose"), compile("clerical"), compile("in_passing")};
    }();
    return patterns.at(std::to_underlying(kind));
}

/// Without full-width forms, curly apostrophes and unusual spaces. Each character stays one, so positions hold.
QString inPlainForms(std::string_view text) {
    constexpr char16_t firstFullWidth = 0xFF01;
    constexpr char16_t lastFullWidth = 0xFF5E;
    QString plain = toQString(text);
    for (QChar& character : plain) {
        if (character.unicode() >= firstFullWidth && character.unicode() <= lastFullWidth)
            character = QChar(character.unicode() - firstFullWidth + u'!');
        else if (character == u'’')
            character = u'\'';
        else if (character.isSpace() && character != u'\n')
            character = u' ';
    }
    return plain;
}

/// Of a script that puts spaces between its words.
bool isWordCharacter(QChar character) {
    constexpr char16_t firstEastAsian = 0x2E80;
    return character.unicode() < firstEastAsian && character.isLetterOrNumber();
}

int codePointsIn(QStringView text) {
    return static_cast<int>(std::ranges::count_if(text, [](QChar unit) { return !unit.isLowSurrogate(); }));
}

} // namespace

KeywordSearch::KeywordSearch(std::string_view text)
    : text_(inPlainForms(text)), folded_(text_.toCaseFolded().replace(u'\n', u' ')), skipped_(text_.size()) {}

std::optional<RouteDecision> KeywordSearch::find(const Keywords& keywords) {
    struct Entry {
        QString folded;
        const std::string* keyword;
    };
    std::array<std::vector<Entry>, 128> byFirstCharacter;
    for (const std::string& keyword : keywords) {
        if (const QString folded = inPlainForms(trimmed(keyword)).toCaseFolded(); !folded.isEmpty())
            byFirstCharacter[folded.front().unicode() % byFirstCharacter.size()].push_back({folded, &keyword});
    }
    const QStringView text = folded_;
    bool afterWordCharacter = false;
    for (qsizetype position = 0; position < text.size(); ++position) {
        const bool inWord = isWordCharacter(text[position]);
        if (std::exchange(afterWordCharacter, inWord) && inWord)
            continue;
        const Entry* longest = nullptr;
        for (const Entry& entry : byFirstCharacter[text[position].unicode() % byFirstCharacter.size()]) {
            if (text.sliced(position).startsWith(entry.folded) &&
                (!longest || entry.folded.size() > longest->folded.size()))
                longest = &entry;
        }
        if (longest && !isSkipped(position, longest->folded.size())) {
            return RouteDecision{.keyword = *longest->keyword,
                                 .position = codePointsIn(text.first(position)),
                                 .length = codePointsIn(longest->folded)};
        }
    }
    return std::nullopt;
}

/// The longest name wins, since one panel may be called vote and another vote-5.
std::optional<RouteDecision> KeywordSearch::findPrefix(const std::vector<PanelSpec>& panels) const {
    // `opencode run` puts its argument in quotes.
    const auto* first = std::ranges::find_if(folded_, [](QChar unit) { return unit != u' ' && unit != u'"'; });
    const QStringView text(first, folded_.cend());
    std::optional<RouteDecision> found;
    if (!text.startsWith(u"fusion:"))
        return found;
    for (const PanelSpec& panel : panels) {
        const std::string prefix = "fusion:" + panel.name.substr(std::string_view(route::prefix).size());
        const QString folded = toQString(prefix).toCaseFolded();
        if (text.startsWith(folded) && (text.size() == folded.size() || !isWordCharacter(text[folded.size()])) &&
            (!found || found->keyword.size() < prefix.size()))
            found = {panel.name, RouteRule::Prefix, prefix, static_cast<int>(first - folded_.cbegin()),
                     codePointsIn(folded)};
    }
    return found;
}

/// A keyword that is the whole of a skipped part counts: the user who lists "node.js" means that name.
bool KeywordSearch::isSkipped(qsizetype start, qsizetype length) {
    for (auto& [kind, examined] : examined_)
        examine(kind, examined, start, start + length - 1);
    const auto marked = [&](qsizetype at) { return at >= 0 && at < skipped_.size() && skipped_.testBit(at); };
    return marked(start) && marked(start + length - 1) && (marked(start - 1) || marked(start + length));
}

/// Code and diffs take many lines. A chore or a mention stays within its own.
void KeywordSearch::examine(Skip kind, QBitArray& examined, qsizetype first, qsizetype last) {
    if (examined.testBit(first) && examined.testBit(last))
        return;
    qsizetype start = 0;
    qsizetype end = text_.size();
    if (kind == Skip::NotProse) {
        markFencedCode();
    } else {
        start = text_.lastIndexOf(u'\n', first) + 1;
        if (const qsizetype lineEnd = text_.indexOf(u'\n', last); lineEnd >= 0)
            end = lineEnd + 1;
    }
    examined.fill(true, start, end);
    for (const QRegularExpression& pattern : patternsToSkip(kind)) {
        for (const QRegularExpressionMatch& match :
             pattern.globalMatchView(QStringView(text_).sliced(start, end - start)))
            mark(start + match.capturedStart(), start + match.capturedEnd());
    }
}

void KeywordSearch::mark(qsizetype start, qsizetype end) {
    skipped_.fill(true, start, std::min(end, skipped_.size()));
}

void KeywordSearch::markFencedCode() {
    CodeFence fence;
    qsizetype start = 0;
    for (const QStringView line : qTokenize(text_, u'\n')) {
        const qsizetype end = start + line.size() + 1;
        if (line.contains(u"```") || line.contains(u"~~~"))
            fence.read(line.toString().toStdString());
        if (fence.isOpen())
            mark(start, end);
        start = end;
    }
}

} // namespace fusion
