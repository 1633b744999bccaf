#include "core/eval/tasks/csv.h"

namespace fusion {

std::vector<CsvRow> readCsv(QStringView text, QChar separator) {
    std::vector<CsvRow> rows;
    int line = 1;
    CsvRow row{line};
    QString cell;
    bool quoted = false;
    bool started = false;
    const auto endCell = [&] {
        row.cells << std::exchange(cell, {}).trimmed();
        started = false;
    };
    const auto endRow = [&] {
        endCell();
        if (row.unclosed || !std::ranges::all_of(row.cells, &QString::isEmpty))
            rows.push_back(std::move(row));
        row = {line};
    };
    for (qsizetype at = 0; at < text.size(); ++at) {
        const QChar letter = text[at];
        line += letter == u'\n' ? 1 : 0;
        if (quoted && text.sliced(at).startsWith(u"\"\"")) {
            cell += text[++at];
        } else if (letter == u'"' && (quoted || !started)) {
            quoted = !quoted;
            started = true;
        } else if (!quoted && letter == separator) {
            endCell();
        } else if (!quoted && letter == u'\n') {
            endRow();
        } else {
            cell += letter;
            started = started || !letter.isSpace();
        }
    }
    row.unclosed = quoted;
    endRow();
    return rows;
}

} // namespace fusion
