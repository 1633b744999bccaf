#include "ui/widgets/fact_sheet.h"

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

QTextCharFormat sheetInk(Colour role, TextStyle style = TextStyle::Body) {
    QTextCharFormat format;
    format.setFont(fontFor(style));
    format.setForeground(colour(role));
    return format;
}

QTextBlockFormat spacedBlock(int above) {
    QTextBlockFormat format;
    format.setTopMargin(above);
    format.setLineHeight(3, QTextBlockFormat::LineDistanceHeight);
    return format;
}

QString inOneBlock(QString text) {
    return text.remove(u'\r').replace(u'\n', QChar::LineSeparator);
}

} // namespace

FactSheet::FactSheet(QWidget* parent) : QTextEdit(parent) {
    setReadOnly(true);
    setUndoRedoEnabled(false);
    setFrameShape(QFrame::NoFrame);
    document()->setDocumentMargin(8);
}

void FactSheet::heading(const QString& text) {
    newBlock(spacedBlock(12)).insertText(text, sheetInk(Colour::Text, TextStyle::Strong));
}

void FactSheet::fact(const QString& name, const QString& value) {
    if (value.isEmpty())
        return;
    const int column = 22 * fontMetrics().horizontalAdvance(u'x');
    QTextBlockFormat format = spacedBlock(2);
    format.setLeftMargin(column);
    format.setTextIndent(-column);
    format.setTabPositions({QTextOption::Tab(column, QTextOption::LeftTab)});
    QTextCursor cursor = newBlock(format);
    cursor.insertText(name + u'\t', sheetInk(Colour::Muted));
    cursor.insertText(inOneBlock(value), sheetInk(Colour::Text));
}

void FactSheet::paragraph(const QString& text, Colour role, TextStyle style) {
    if (!text.isEmpty())
        newBlock(spacedBlock(4)).insertText(inOneBlock(text), sheetInk(role, style));
}

void FactSheet::quote(const QString& text, qsizetype markStart, qsizetype markLength) {
    constexpr qsizetype longest = 20'000;
    const qsizetype from = markStart > 600 ? markStart - 300 : 0;
    const qsizetype markEnd = markStart + markLength;
    QTextCharFormat marked = sheetInk(Colour::Accent, TextStyle::Strong);
    marked.setBackground(tint(Colour::Accent, 0.16));

    QTextCursor cursor = newBlock(spacedBlock(2));
    cursor.insertText((from > 0 ? u"… "_s : QString()) + text.mid(from, markStart - from), sheetInk(Colour::Text));
    cursor.insertText(text.mid(markStart, markLength), marked);
    cursor.insertText(text.mid(markEnd, longest), sheetInk(Colour::Text));
    if (text.size() > markEnd + longest)
        paragraph(tr("The text goes on. The run's folder has the rest."), Colour::Muted);
}

QTextCursor FactSheet::newBlock(const QTextBlockFormat& format) {
    QTextCursor cursor(document());
    cursor.movePosition(QTextCursor::End);
    if (document()->isEmpty())
        cursor.setBlockFormat(format);
    else
        cursor.insertBlock(format);
    return cursor;
}

} // namespace fusion
