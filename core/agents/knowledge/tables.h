#pragma once

#include <string_view>
#include <vector>

namespace fusion {

/// A table within a text, of which it holds views.
struct TextTable {
    std::string_view header;
    /// Where each row starts, the header first, and last where the table ends. A row may have several lines.
    std::vector<const char*> edges;
};

/// Markdown's tables, and runs of lines with tabs between their cells. In the order of the text.
std::vector<TextTable> tablesIn(std::string_view text);

/// The table of a CSV or TSV file, below any title and with any of the usual separators.
std::vector<TextTable> tableOfSheet(std::string_view text);

/// Gives the first table of a page the header of the one that ended the page before, if it goes on from there.
void continueTable(const TextTable& earlier, std::string_view earlierPage, TextTable& table, std::string_view page);

} // namespace fusion
