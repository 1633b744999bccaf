#pragma once

class QTextDocument;
class QTextTable;

// Qt narrows a table by breaking words. These give each column room for its longest word instead, and let a table
// that is still too wide scroll.
namespace fusion {

/// For a table that has all its text.
void fitNewTable(QTextTable& table);
/// After a change of the document's width.
void fitTables(QTextDocument& document);

} // namespace fusion
