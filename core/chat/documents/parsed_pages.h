#pragma once

#include <QByteArray>
#include <QStringList>

#include <expected>

// The parsers. They run only in the document reader's process.
namespace fusion {

constexpr int mostPdfPages = 2000;
constexpr qsizetype mostDocumentTextMb = 32;

/// Each is an exit status of that process, which does not know the user's language.
enum class ParseFault {
    DamagedPdf = 10,
    LockedPdf,
    TooManyPages,
    TooMuchText,
    NoCharacterMaps,
    DamagedArchive,
    NotWord
};

using ParsedPages = std::expected<QStringList, ParseFault>;

/// Each page in reading order. A table's row is one line, with tabs between its cells.
ParsedPages parsePdf(const QByteArray& bytes);

/// One page of Markdown: the body with its headings, lists and tables, then the notes, headers and footers.
ParsedPages parseWordDocument(const QByteArray& bytes);

} // namespace fusion
