#include "ui/pipeline/pipeline_layout.h"

#include <algorithm>

namespace fusion {
namespace {

constexpr int rowGap = 4;
constexpr int mostRows = 4;
constexpr int leadingSteps = 3;

/// Widths are shares, of which a panel with one round of workers and a judge has a hundred.
struct ColumnWidth {
    int boxes = 1;
    double share = 0;
    bool shrinks = false;
};

double gapBetween(const ColumnWidth& left, const ColumnWidth& right) {
    return left.boxes > 1 || right.boxes > 1 ? 3 : 1.5;
}

double sharesOf(const std::vector<ColumnWidth>& row) {
    double total = 0;
    for (std::size_t index = 0; index < row.size(); ++index)
        total += row[index].share + (index > 0 ? gapBetween(row[index - 1], row[index]) : 0);
    return total;
}

PipelineColumn fillColumn(int count, QRect room, int lineHeight) {
    PipelineColumn column;
    const int lanes = count > mostRows ? 2 : 1;
    if (lanes > 1) {
        column.frame = room;
        room.adjust(rowGap, rowGap, -rowGap, -rowGap);
    }
    const int rows = (count + lanes - 1) / lanes;
    const int tallest = count == 1 ? 3 * lineHeight + 16 : 2 * lineHeight + 8;
    const int height = std::min(tallest, (room.height() + rowGap) / rows - rowGap);
    const int width = (room.width() + rowGap) / lanes - rowGap;
    const int top = room.top() + (room.height() + rowGap - rows * (height + rowGap)) / 2;
    for (int index = 0; index < count; ++index) {
        column.boxes.emplace_back(room.left() + index / rows * (width + rowGap), top + index % rows * (height + rowGap),
                                  width, height);
    }
    return column;
}

} // namespace

int pipelineHeight(int lineHeight) {
    return 3 * (2 * lineHeight + 8) + 2 * rowGap;
}

std::vector<PipelineColumn> layOutPipeline(const std::vector<int>& seatCounts, int width, int lineHeight) {
    std::vector<ColumnWidth> row{{1, 10.5}, {1, 11.5}, {1, 12.5}};
    // Among many rounds, a lone seat needs the room for its name.
    const double severalSeats = seatCounts.size() > 4 ? 21 : 26;
    for (const int count : seatCounts)
        row.push_back({count, count == 1 ? 18.5 : count <= mostRows ? severalSeats : 44, true});
    row.push_back({1, 10.5});

    // With fewer pixels to a share, the names of the steps would be cut.
    const double leastUnit = std::min(0.56 * lineHeight, width / 100.0);
    const bool stacked = width / sharesOf(row) < leastUnit - 0.001;
    if (stacked) {
        row.erase(row.begin(), row.begin() + leadingSteps);
        row.insert(row.begin(), {leadingSteps, 13});
    }
    // A few rounds can spare the room for the steps' names.
    const double roomyUnit = stacked && seatCounts.size() <= 3 ? std::min(0.56 * lineHeight, width / 80.0) : 0;
    const double unit = std::max({leastUnit, roomyUnit, width / sharesOf(row)});
    double seatShares = 0;
    for (const ColumnWidth& each : row)
        seatShares += each.shrinks ? each.share : 0;
    const double seatUnit = unit - (unit * sharesOf(row) - width) / std::max(seatShares, 1.0);

    std::vector<PipelineColumn> columns;
    double left = 0;
    for (std::size_t index = 0; index < row.size(); ++index) {
        left += index > 0 ? unit * gapBetween(row[index - 1], row[index]) : 0;
        const double right = left + row[index].share * (row[index].shrinks ? seatUnit : unit);
        const QRect room(qRound(left), 0, qRound(right) - qRound(left), pipelineHeight(lineHeight));
        const PipelineColumn column = fillColumn(row[index].boxes, room, lineHeight);
        if (stacked && index == 0) {
            for (const QRect& box : column.boxes)
                columns.push_back({{box}});
        } else {
            columns.push_back(column);
        }
        left = right;
    }
    return columns;
}

} // namespace fusion
