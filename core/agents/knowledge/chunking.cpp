#include "core/agents/knowledge/chunking.h"

#include "core/agents/knowledge/search_terms.h"
#include "core/agents/knowledge/tables.h"
#include "core/chat/tokens.h"
#include "core/text/code_fence.h"
#include "core/text/strings.h"

#include <ranges>

namespace fusion {
namespace {

struct Section {
    std::string_view heading;
    std::string_view text;
};

/// A heading with nothing below it stays with the next one.
std::vector<Section> sectionsOf(std::string_view page) {
    std::vector<Section> sections{{.text = page}};
    CodeFence fence;
    bool hasBody = false;
    for (const auto range : page | std::views::split('\n')) {
        const std::string_view line(range);
        fence.read(line);
        const std::size_t marks = line.find_first_not_of('#');
        if (fence.isOpen() || marks == 0 || marks == std::string_view::npos || line[marks] != ' ') {
            hasBody = hasBody || !trimmed(line).empty();
            continue;
        }
        if (std::exchange(hasBody, false)) {
            const std::string_view rest = page.substr(line.data() - page.data());
            sections.back().text.remove_suffix(rest.size());
            sections.push_back({.text = rest});
        }
        sections.back().heading = firstBytes(line, 200);
    }
    return sections;
}

const TextTable* tableAround(const std::vector<TextTable>& tables, const char* place) {
    const auto table =
        std::ranges::upper_bound(tables, place, {}, [](const TextTable& each) { return each.edges.back(); });
    return table != tables.end() && table->edges.front() <= place ? &*table : nullptr;
}

/// The longest start that fits, and ends with a table's row or else at the best kind of break in its second half.
std::string_view firstPassage(std::string_view text, std::int64_t tokens, const std::vector<TextTable>& tables) {
    const std::string_view most = firstTokens(text, tokens);
    if (most.size() == text.size())
        return most;
    if (const TextTable* table = tableAround(tables, most.data() + most.size())) {
        if (const char* row = std::ranges::upper_bound(table->edges, most.data() + most.size())[-1]; row > most.data())
            return {most.data(), row};
    }
    for (const std::string_view mark : {"\n\n", "。", ". ", "\n", "；", "，", " "}) {
        if (const std::size_t at = most.rfind(mark); at != std::string_view::npos && at > most.size() / 2)
            return most.substr(0, at + mark.size());
    }
    return most;
}

/// Takes the next passage off the text, which starts with no blank.
std::string takePassage(std::string_view& text, const std::vector<TextTable>& tables) {
    std::string passage;
    const TextTable* table = tableAround(tables, text.data());
    if (table && !text.starts_with(trimmed(table->header)))
        passage = std::string(firstTokens(table->header, 2 * std::int64_t{passageTokens})) + '\n';
    // The tabs before a row's first word stand for empty cells.
    const char* start = text.data();
    while (table && start > table->edges.front() && start[-1] == '\t')
        --start;
    const std::int64_t room = std::max<std::int64_t>(passageTokens - estimateTokens(passage), passageTokens / 2);
    const std::string_view piece = firstPassage(text, room, tables);
    text = trimmed(text.substr(piece.size()));
    return passage.append(start, piece.data()).append(trimmed(piece));
}

} // namespace

std::vector<Passage> cutIntoPassages(const DocumentText& document, std::string_view filename) {
    const bool isSheet = matchesPattern("*.csv", filename) || matchesPattern("*.tsv", filename);
    std::vector<Passage> passages;
    std::vector<TextTable> earlierTables;
    for (std::size_t index = 0; index < document.pages.size(); ++index) {
        const std::string& text = document.pages[index];
        std::vector<TextTable> tables = isSheet ? tableOfSheet(text) : tablesIn(text);
        if (!earlierTables.empty() && !tables.empty())
            continueTable(earlierTables.back(), document.pages[index - 1], tables.front(), text);
        int line = 1;
        const char* counted = text.data();
        for (const Section& section : isSheet ? std::vector<Section>{{.text = text}} : sectionsOf(text)) {
            const std::string headingTerms = indexedTerms(section.heading);
            for (std::string_view rest = trimmed(section.text); !rest.empty();) {
                line += static_cast<int>(std::count(std::exchange(counted, rest.data()), rest.data(), '\n'));
                Passage passage{.page = document.paged ? static_cast<int>(index) + 1 : 0,
                                .line = line,
                                .text = takePassage(rest, tables)};
                passage.terms = headingTerms + indexedTerms(passage.text);
                passages.push_back(std::move(passage));
            }
        }
        earlierTables = std::move(tables);
    }
    return passages;
}

} // namespace fusion
