// A recursive cut of the page. A gap that runs down between two sides divides them only if both hold prose, which is
// what tells columns from a table.
#include "app/desktop/reader/page_layout.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <span>

namespace fusion {
namespace {

using Phrases = std::vector<Phrase>;

struct PageRow {
    Phrases cells;
    QRectF box;
};
using PageRows = std::span<const PageRow>;

std::vector<PageRow> rowsOf(Phrases phrases) {
    std::ranges::stable_sort(phrases, {}, [](const Phrase& each) { return each.box.center().y(); });
    std::vector<PageRow> rows;
    for (Phrase& phrase : phrases) {
        const QRectF first = rows.empty() ? QRectF() : rows.back().cells.front().box;
        if (rows.empty() ||
            phrase.box.center().y() - first.center().y() > std::max(first.height(), phrase.box.height()) / 2)
            rows.emplace_back();
        rows.back().box |= phrase.box;
        rows.back().cells.push_back(std::move(phrase));
    }
    for (PageRow& row : rows)
        std::ranges::stable_sort(row.cells, {}, [](const Phrase& each) { return each.box.left(); });
    return rows;
}

Phrases sideOf(PageRows rows, double gutter, bool left) {
    Phrases side;
    for (const PageRow& row : rows) {
        std::ranges::copy_if(row.cells, std::back_inserter(side),
                             [&](const Phrase& cell) { return (cell.box.left() < gutter) == left; });
    }
    return side;
}

/// About twenty letters, or eight Chinese characters.
bool isLong(const Phrase& phrase) {
    return phrase.box.width() > 8 * phrase.box.height();
}

/// How many lines of prose these are. Its lines fill their column, or start in the middle of a sentence.
std::size_t proseLines(const Phrases& side) {
    std::vector<double> widths;
    double all = 0;
    std::size_t runningOn = 0;
    for (const Phrase& phrase : side) {
        all += phrase.box.width();
        if (isLong(phrase)) {
            widths.push_back(phrase.box.width());
            runningOn += phrase.text.front().isLower() ? 1 : 0;
        }
    }
    if (widths.size() < 2)
        return 0;
    std::ranges::sort(widths);
    const double full = 0.8 * widths[widths.size() * 3 / 4];
    double filling = 0;
    for (const double width : widths)
        filling += width >= full ? width : 0;
    return filling >= (runningOn * 3 >= widths.size() ? 0.3 : 0.7) * all ? widths.size() : 0;
}

/// A row with a short cell on each side. A list's bullet or number is no cell.
bool hasCellsAcross(const PageRow& row, double gutter) {
    bool left = false;
    bool right = false;
    for (auto cell = row.cells.begin(); cell != row.cells.end(); ++cell) {
        const bool isMark = cell->text.size() <= 4 && cell + 1 != row.cells.end() && isLong(cell[1]) &&
                            cell[1].box.left() - cell->box.right() < 2 * cell->box.height();
        (cell->box.left() < gutter ? left : right) |= !isLong(*cell) && !isMark;
    }
    return left && right;
}

/// Whether the row belongs to neither side: it crosses the gutter, or is one of a table that does.
bool spans(PageRows rows, std::size_t index, double gutter) {
    const PageRow& row = rows[index];
    const auto crosses = [&](const Phrase& cell) { return cell.box.left() < gutter && cell.box.right() > gutter; };
    const auto isTableWith = [&](std::size_t other) {
        return other < rows.size() && hasCellsAcross(rows[other], gutter) &&
               (row.cells.size() + rows[other].cells.size() > 4 ||
                (2 * other - index < rows.size() && hasCellsAcross(rows[2 * other - index], gutter)));
    };
    return std::ranges::any_of(row.cells, crosses) ||
           (hasCellsAcross(row, gutter) && (isTableWith(index - 1) || isTableWith(index + 1)));
}

double gapBetween(const PageRow& upper, const PageRow& lower) {
    return (lower.box.top() - upper.box.bottom()) / std::min(upper.box.height(), lower.box.height());
}

double leadingOf(PageRows rows) {
    double leading = 1e9;
    for (std::size_t index = 1; index < rows.size(); ++index)
        leading = std::min(leading, std::max(gapBetween(rows[index - 1], rows[index]), 0.0));
    return leading;
}

/// Without single rows that stand apart at its ends: a running head or foot, or the heading of what follows.
PageRows withoutLooseEnds(PageRows band) {
    const double leading = leadingOf(band);
    while (band.size() > 2 && gapBetween(band[0], band[1]) > leading + 1.2)
        band = band.subspan(1);
    while (band.size() > 2 && gapBetween(band[band.size() - 2], band.back()) > leading + 1)
        band = band.first(band.size() - 1);
    return band;
}

/// A table whose cells hold sentences has space across both sides every few lines. Gives the rows below such spaces.
std::vector<std::size_t> tableRowStarts(PageRows band, double gutter) {
    constexpr std::size_t mostLinesInACell = 8;
    const auto isOnBothSides = [&](const PageRow& row) {
        return row.cells.front().box.left() < gutter && row.cells.back().box.left() > gutter;
    };
    double leading = leadingOf(band);
    // Evenly spaced rows are a table's only under a header.
    if (hasCellsAcross(band.front(), gutter) && std::ranges::all_of(band, isOnBothSides))
        leading = std::min(leading, 0.3);
    std::vector<std::size_t> starts;
    for (std::size_t index = 1; index < band.size(); ++index) {
        if (isOnBothSides(band[index]) && gapBetween(band[index - 1], band[index]) > leading + 0.3)
            starts.push_back(index);
    }
    // Paragraphs of one length start together by chance. Cells do although one ended early, or was a single line.
    const auto isForced = [&](std::size_t start) {
        return !isOnBothSides(band[start - 1]) || (start > 1 && std::ranges::contains(starts, start - 1));
    };
    const bool isTable = starts.size() >= 2 && (starts.size() + 1) * mostLinesInACell >= band.size() &&
                         std::ranges::count_if(starts, isForced) * 2 >= std::ssize(starts);
    return isTable ? starts : std::vector<std::size_t>();
}

struct Columns {
    PageRows band;
    double gutter = 0;
    std::size_t lines = 0;
};

Columns tallestColumns(PageRows rows) {
    std::map<double, int> leftEdges;
    for (const PageRow& row : rows) {
        for (const Phrase& cell : row.cells)
            ++leftEdges[std::floor(cell.box.left() / 2) * 2 - 1];
    }
    Columns best;
    for (const auto& [gutter, count] : leftEdges) {
        for (std::size_t first = 0, end = 0; count > 1 && first < rows.size(); first = ++end) {
            while (end < rows.size() && !spans(rows, end, gutter))
                ++end;
            const PageRows band = withoutLooseEnds(rows.subspan(first, end - first));
            const std::size_t left = proseLines(sideOf(band, gutter, true));
            const std::size_t lines = left == 0 ? 0 : std::min(left, proseLines(sideOf(band, gutter, false)));
            if (lines > best.lines)
                best = {band, gutter, lines};
        }
    }
    return best;
}

QString rowByRow(PageRows rows) {
    QString text;
    for (const PageRow* above = nullptr; const PageRow& row : rows) {
        if (above && above->cells.size() == 1 && row.cells.size() == 1 && gapBetween(*above, row) > 1)
            text += '\n';
        for (const Phrase* before = nullptr; const Phrase& cell : row.cells) {
            if (before)
                text += cell.box.left() - before->box.right() > cell.box.height() / 2 ? '\t' : ' ';
            text += cell.text;
            before = &cell;
        }
        text += '\n';
        above = &row;
    }
    return text;
}

QString onOneLine(const QString& cell) {
    static const QRegularExpression withinChinese(R"((?<=\p{Han})\n+(?=\p{Han}))");
    return cell.trimmed().remove(withinChinese).replace('\n', ' ');
}

QString textOfRows(PageRows rows) {
    const auto [band, gutter, lines] = tallestColumns(rows);
    if (lines == 0)
        return rowByRow(rows);
    QString text = textOfRows({rows.begin(), band.begin()});
    std::vector<std::size_t> ends = tableRowStarts(band, gutter);
    ends.push_back(band.size());
    for (std::size_t first = 0; const std::size_t end : ends) {
        const QString left = inReadingOrder(sideOf(band.subspan(first, end - first), gutter, true));
        const QString right = inReadingOrder(sideOf(band.subspan(first, end - first), gutter, false));
        text += ends.size() == 1 ? left + right : onOneLine(left) + '\t' + onOneLine(right) + '\n';
        first = end;
    }
    return text + textOfRows({band.end(), rows.end()});
}

} // namespace

QString inReadingOrder(std::vector<Phrase> phrases) {
    std::erase_if(phrases, [](const Phrase& phrase) { return phrase.text.isEmpty(); });
    return textOfRows(rowsOf(std::move(phrases)));
}

} // namespace fusion
