#pragma once

#include "core/chat/document_reader.h"

#include <QByteArray>
#include <QStringList>

#include <expected>

// The parsers. They run only in the document reader's process.
namespace fusion {

using ParsedPages = std::expected<QStringList, ParseFault>;

/// Each page in reading order. A table's row is one line, with tabs between its cells.
ParsedPages parsePdf(const QByteArray& bytes);

/// One page of Markdown: the body with its headings, lists and tables, then the notes, headers and footers.
ParsedPages parseWordDocument(const QByteArray& bytes);

} // namespace fusion
