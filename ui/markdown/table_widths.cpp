#include "ui/markdown/table_widths.h"

#include <QFontMetricsF>
#include <QTextBlock>
#include <QTextLayout>
#include <QTextTable>

#include <cmath>
#include <numeric>

namespace fusion {
namespace {

/// On a table's format, each a list with a width for every column.
enum TableMark { LongestWords = QTextFormat::UserProperty, LongestLines };

void fitTable(QTextTable& table) {
    QTextTableFormat format = table.format();
    const auto least = format.property(LongestWords).value<QList<double>>();
    const auto most = format.property(LongestLines).value<QList<double>>();
    const double room =
        table.document()->textWidth() - 2 * table.document()->documentMargin() - format.leftMargin() - 2;
    const double allLeast = std::reduce(least.begin(), least.end());
    const double allMost = std::reduce(most.begin(), most.end());
    const double share = allMost > allLeast ? std::clamp((room - allLeast) / (allMost - allLeast), 0.0, 1.0) : 0;
    QList<QTextLength> widths;
    for (qsizetype column = 0; column < least.size(); ++column)
        widths.emplace_back(QTextLength::FixedLength, std::floor(std::lerp(least[column], most[column], share)));
    if (widths == format.columnWidthConstraints())
        return;
    format.setColumnWidthConstraints(widths);
    table.setFormat(format);
}

} // namespace

void fitNewTable(QTextTable& table) {
    const QFont font = table.document()->defaultFont();
    // Beyond this it is a URL or a hash, which may break.
    const double longestWord = 40 * QFontMetricsF(font).averageCharWidth();
    QTextTableFormat format = table.format();
    const double padding = 2 * format.cellPadding() + 2;
    QList<double> least(table.columns(), padding);
    QList<double> most(table.columns(), padding);
    for (int row = 0; row < table.rows(); ++row) {
        for (int column = 0; column < table.columns(); ++column) {
            const QTextBlock block = table.cellAt(row, column).firstCursorPosition().block();
            QTextLayout layout(block.text(), font);
            layout.setFormats(block.textFormats());
            layout.beginLayout();
            for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine())
                line.setLineWidth(1e6);
            layout.endLayout();
            least[column] = std::max(least[column], std::ceil(std::min(layout.minimumWidth(), longestWord)) + padding);
            most[column] = std::max({most[column], least[column], std::ceil(layout.maximumWidth()) + padding});
        }
    }
    format.setProperty(LongestWords, QVariant::fromValue(least));
    format.setProperty(LongestLines, QVariant::fromValue(most));
    table.setFormat(format);
    fitTable(table);
}

void fitTables(QTextDocument& document) {
    for (QTextFrame* frame : document.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame))
            fitTable(*table);
    }
}

} // namespace fusion
