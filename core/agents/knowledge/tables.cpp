#include "core/agents/knowledge/tables.h"

#include "core/text/strings.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <span>

namespace fusion {
namespace {

struct SheetRow {
    std::string_view text;
    int cells = 1;
    int filled = 0;
};

/// A line end inside a quoted cell ends no row. A quote inside a cell, as in 5" disk, opens nothing.
SheetRow firstRow(std::string_view text, char separator) {
    SheetRow row;
    std::size_t at = 0;
    bool blank = true;
    for (; at < text.size() && text[at] != '\n'; ++at) {
        if (text[at] == separator) {
            ++row.cells;
            blank = true;
        } else if (text[at] != ' ') {
            const bool opens = text[at] == '"' && (blank || text[at - 1] == '"');
            const std::size_t close = opens ? text.find('"', at + 1) : std::string_view::npos;
            row.filled += std::exchange(blank, false) && close != at + 1 ? 1 : 0;
            at = close == std::string_view::npos ? at : close;
        }
    }
    row.text = text.substr(0, at);
    return row;
}

std::vector<SheetRow> sheetRows(std::string_view text, char separator) {
    std::vector<SheetRow> rows;
    for (; !text.empty(); text.remove_prefix(std::min(rows.back().text.size() + 1, text.size())))
        rows.push_back(firstRow(text, separator));
    return rows;
}

TextTable tableOf(std::span<const std::string_view> rows, std::size_t headerRows = 1) {
    TextTable table{{rows.front().data(), std::to_address(rows[headerRows - 1].end())}, {rows.front().data()}};
    for (const std::string_view row : rows.subspan(headerRows))
        table.edges.push_back(row.data());
    table.edges.push_back(std::to_address(rows.back().end()));
    return table;
}

bool isMarkdownRule(std::string_view line) {
    return line.contains('|') && line.contains('-') && line.find_first_not_of("|-: \t") == std::string_view::npos;
}

/// A header may lack the cell in its corner. A running head lacks more, or ends with its page's number.
bool isAboveHeader(std::string_view line, std::string_view next) {
    const auto lacking = std::ranges::count(next, '\t') - std::ranges::count(line, '\t');
    return lacking > 1 || (lacking == 1 && line.find_last_of("0123456789") == line.size() - 1);
}

} // namespace

std::vector<TextTable> tablesIn(std::string_view text) {
    std::vector<std::string_view> lines;
    for (const auto line : text | std::views::split('\n'))
        lines.emplace_back(line);
    const auto hasCells = [](std::string_view line) { return trimmed(line).contains('\t'); };
    std::vector<TextTable> tables;
    for (auto first = lines.begin(); first != lines.end();) {
        auto end = first + 1;
        if (end != lines.end() && first->contains('|') && isMarkdownRule(*end)) {
            end = std::find_if(end, lines.end(), [](std::string_view line) { return !line.contains('|'); });
            tables.push_back(tableOf({first, end}, 2));
        } else if (hasCells(*first)) {
            // One line without cells is the rest of a cell that wrapped.
            while (end != lines.end() &&
                   (hasCells(*end) || (!end->empty() && end + 1 != lines.end() && hasCells(end[1]))))
                ++end;
            while (end - first > 2 && isAboveHeader(first[0], first[1]))
                ++first;
            if (end - first > 1)
                tables.push_back(tableOf({first, end}));
        }
        first = end;
    }
    return tables;
}

std::vector<TextTable> tableOfSheet(std::string_view text) {
    // The separator is the one that gives most rows the same number of cells.
    struct Shape {
        int rows = 0;
        int cells = 1;
        char separator = ',';
        auto operator<=>(const Shape&) const = default;
    } best;
    for (const char separator : {',', ';', '\t', '|'}) {
        std::map<int, int> rowsByCells;
        for (const SheetRow& row : sheetRows(text.substr(0, 1 << 16), separator)) {
            if (row.cells > 1)
                best = std::max(best, {++rowsByCells[row.cells], row.cells, separator});
        }
    }
    const std::vector<SheetRow> rows = sheetRows(text, best.separator);
    if (best.rows * 2 < std::min<std::ptrdiff_t>(std::ssize(rows), 8))
        best.cells = 1;
    const auto isHeader = [&](const SheetRow& row) {
        return row.cells >= best.cells - 1 && row.filled * 2 > best.cells && !row.text.starts_with("# ");
    };
    std::vector<std::string_view> texts;
    for (const SheetRow& row : std::ranges::subrange(std::ranges::find_if(rows, isHeader), rows.end()))
        texts.push_back(row.text);
    return texts.empty() ? std::vector<TextTable>() : std::vector{tableOf(texts)};
}

void continueTable(const TextTable& earlier, std::string_view earlierPage, TextTable& table, std::string_view page) {
    // A running head or foot may stand between them, and a blank line.
    constexpr int mostLinesBetween = 2;
    if (std::count(earlier.edges.back(), std::to_address(earlierPage.end()), '\n') <= mostLinesBetween &&
        std::count(page.data(), table.edges.front(), '\n') <= mostLinesBetween &&
        std::ranges::count(earlier.header, '\t') == std::ranges::count(table.header, '\t') &&
        (table.edges.front() == page.data() || table.header.find_first_of("0123456789") != std::string_view::npos))
        table.header = earlier.header;
}

} // namespace fusion
