#pragma once

#include <QStringList>

#include <vector>

namespace fusion {

struct CsvRow {
    int line = 0; ///< Where it starts. A quoted cell may span lines.
    QStringList cells;
    bool unclosed = false; ///< A quotation mark opens a cell, and the text ends before it is closed.
};

/// Splits text whose lines end in \n. Cells are trimmed, and rows with nothing in them are left out.
std::vector<CsvRow> readCsv(QStringView text, QChar separator);

} // namespace fusion
