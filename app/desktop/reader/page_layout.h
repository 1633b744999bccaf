#pragma once

#include <QRectF>
#include <QString>

#include <vector>

namespace fusion {

/// Words that stand together on one line: a column's line, or a table's cell.
struct Phrase {
    QString text;
    QRectF box;
};

/// Columns of prose come one after the other. Anything else comes row by row, with tabs between a row's cells.
QString inReadingOrder(std::vector<Phrase> phrases);

} // namespace fusion
