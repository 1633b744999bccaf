#include "core/fusion/routing/router.h"

#include "core/text/code_fence.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <array>

namespace fusion {
namespace {

/// In lower case and without full-width forms. Each character stays one character, so positions hold.
std::u32string foldedForRouting(std::string_view text) {
    constexpr char32_t firstFullWidth = 0xFF01;
    constexpr char32_t lastFullWidth = 0xFF5E;
    std::u32string folded = toQString(text).toStdU32String();
    for (char32_t& character : folded) {
        if (character >= firstFullWidth && character <= lastFullWidth)
            character -= firstFullWidth - U'!';
        character = QChar::isSpace(character) ? U' ' : QChar::toCaseFolded(character);
    }
    return folded;
}

void blankFencedCode(std::string_view text, std::u32string& folded) {
    CodeFence fence;
    std::size_t position = 0;
    while (!text.empty() && position < folded.size()) {
        const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
        const std::size_t length = std::min(characterCount(line), folded.size() - position);
        fence.read(line);
        if (fence.isOpen())
            std::fill_n(folded.begin() + static_cast<std::ptrdiff_t>(position), length, U' ');
        position += length;
        text.remove_prefix(line.size());
    }
}

/// Of a script that puts spaces between its words.
bool isWordCharacter(char32_t character) {
    constexpr char32_t firstEastAsian = 0x2E80;
    return character < firstEastAsian && QChar::isLetterOrNumber(character);
}

/// The earliest keyword in the text, and the longest of those that start there.
std::optional<RouteDecision> findKeyword(std::u32string_view text, const Keywords& keywords) {
    struct Entry {
        std::u32string folded;
        const std::string* keyword;
    };
    std::array<std::vector<Entry>, 128> byFirstCharacter;
    for (const std::string& keyword : keywords) {
        if (std::u32string folded = foldedForRouting(trimmed(keyword)); !folded.empty())
            byFirstCharacter[folded.front() % byFirstCharacter.size()].push_back({folded, &keyword});
    }
    bool afterWordCharacter = false;
    for (std::size_t position = 0; position < text.size(); ++position) {
        const bool inWord = isWordCharacter(text[position]);
        if (std::exchange(afterWordCharacter, inWord) && inWord)
            continue;
        const Entry* longest = nullptr;
        for (const Entry& entry : byFirstCharacter[text[position] % byFirstCharacter.size()]) {
            if (text.substr(position).starts_with(entry.folded) &&
                (!longest || entry.folded.size() > longest->folded.size()))
                longest = &entry;
        }
        if (longest) {
            return RouteDecision{.keyword = *longest->keyword,
                                 .position = static_cast<int>(position),
                                 .length = static_cast<int>(longest->folded.size())};
        }
    }
    return std::nullopt;
}

/// The longest name wins, since one panel may be called vote and another vote-5.
std::optional<RouteDecision> routeByPrefix(std::u32string_view text, const std::vector<PanelSpec>& panels) {
    const std::size_t start = std::min(text.find_first_not_of(U' '), text.size());
    std::optional<RouteDecision> found;
    if (!text.substr(start).starts_with(U"fusion:"))
        return found;
    for (const PanelSpec& panel : panels) {
        const std::string prefix = "fusion:" + panel.name.substr(std::string_view(route::prefix).size());
        const std::size_t end = start + prefix.size();
        if (text.substr(start).starts_with(foldedForRouting(prefix)) &&
            (end == text.size() || !isWordCharacter(text[end])) && (!found || found->keyword.size() < prefix.size()))
            found = {panel.name, RouteRule::Prefix, prefix, static_cast<int>(start), static_cast<int>(end - start)};
    }
    return found;
}

std::optional<RouteDecision> routeByKeyword(std::u32string_view text, const RouterSettings& settings) {
    for (const auto& [keywords, route, rule] :
         {std::tuple{&settings.criticalKeywords, route::critical, RouteRule::CriticalKeyword},
          std::tuple{&settings.complexKeywords, route::fast, RouteRule::ComplexKeyword},
          std::tuple{&settings.simpleKeywords, route::single, RouteRule::SimpleKeyword}}) {
        if (auto decision = findKeyword(text, *keywords)) {
            decision->route = route;
            decision->rule = rule;
            return decision;
        }
    }
    return std::nullopt;
}

} // namespace

RouteDecision routeText(std::string_view text, const Settings& settings) {
    std::u32string folded = foldedForRouting(text);
    blankFencedCode(text, folded);
    const auto characters = static_cast<int>(characterCount(trimmed(text)));
    const RouteDecision byLength = characters < settings.router.shortMessageChars
                                       ? RouteDecision{route::single, RouteRule::ShortMessage}
                                       : RouteDecision{route::fast, RouteRule::LongMessage};
    RouteDecision decision = routeByPrefix(folded, settings.panels)
                                 .or_else([&] { return routeByKeyword(folded, settings.router); })
                                 .value_or(byLength);
    decision.characters = characters;
    return decision;
}

} // namespace fusion
