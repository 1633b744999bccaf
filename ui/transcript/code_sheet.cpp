#include "ui/transcript/code_sheet.h"

#include "core/text/text.h"
#include "ui/theme/fonts.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace fusion {

CodeSheet::CodeSheet(const QString& name, QWidget* parent) : QTextEdit(parent) {
    setAccessibleName(name);
    setReadOnly(true);
    setUndoRedoEnabled(false);
    setTextInteractionFlags(Qt::TextSelectableByMouse);
    setFocusPolicy(Qt::StrongFocus);
    setFont(fontFor(TextStyle::Code));
    setTabStopDistance(4 * fontMetrics().horizontalAdvance(u' '));
    writer_.setSingleShot(true);
    connect(&writer_, &QTimer::timeout, this, &CodeSheet::writeSome);
}

void CodeSheet::addChange(const FileChange& change, const QString& caption) {
    if (!caption.isEmpty() || !lines_.empty())
        lines_.push_back({caption.isEmpty() ? u"⋯"_s : caption, Colour::Muted});
    std::optional<QString> language = toQString(change.path).section(u'/', -1).section(u'.', -1);
    for (const DiffLine& line : change.lines)
        lines_.push_back({.text = line.text, .change = line.kind, .language = std::exchange(language, {})});
    writer_.start();
}

void CodeSheet::addText(std::string_view text) {
    static const QRegularExpression controls(uR"(\e\[[0-9;?]*[A-Za-z]|\r|\n+\z)"_s);
    for (const QString& line : toQString(text).remove(controls).split(u'\n'))
        lines_.push_back({line});
    writer_.start();
}

void CodeSheet::writeSome() {
    constexpr qsizetype charactersAPass = 3000;
    constexpr qsizetype leastForALine = 50;
    const bool first = written_ == 0;
    QTextCursor cursor(document());
    cursor.movePosition(QTextCursor::End);
    cursor.beginEditBlock();
    for (qsizetype room = charactersAPass; room > 0 && written_ < lines_.size(); ++written_) {
        write(cursor, lines_[written_]);
        room -= std::max(lines_[written_].text.size(), leastForALine);
    }
    cursor.endEditBlock();
    // The view's own cursor has moved along with the text, and would scroll to its end.
    if (first)
        moveCursor(QTextCursor::Start);
    if (written_ < lines_.size())
        writer_.start(1);
}

void CodeSheet::write(QTextCursor& cursor, const Line& line) {
    const bool added = line.change == DiffLine::Kind::Added;
    const bool removed = line.change == DiffLine::Kind::Removed;
    QTextBlockFormat block;
    if (added || removed)
        block.setBackground(tint(added ? Colour::Ok : Colour::Error));
    if (line.change) {
        block.setLeftMargin(2 * fontMetrics().horizontalAdvance(u' '));
        block.setTextIndent(-block.leftMargin());
    }
    if (written_ == 0)
        cursor.setBlockFormat(block);
    else
        cursor.insertBlock(block);
    const auto insert = [&](const QString& text, Colour role) {
        QTextCharFormat ink;
        ink.setForeground(colour(role));
        cursor.insertText(text, ink);
    };
    // Minified code would take seconds to lay out.
    constexpr qsizetype longestLine = 4000;
    const QString text = line.text.size() > longestLine ? line.text.left(longestLine) + u'…' : line.text;
    if (!line.change)
        return insert(text, line.ink);
    insert(added ? u"+ "_s : removed ? u"- "_s : u"  "_s, added ? Colour::Ok : Colour::Error);
    if (line.language)
        highlighter_.begin(*line.language);
    // What a removed line leaves open, such as a comment, does not go on in the new text.
    for (qsizetype start = 0; const auto [length, role] : highlighter_.highlight(text, !removed))
        insert(text.mid(std::exchange(start, start + length), length), role);
}

void CodeSheet::changeEvent(QEvent* event) {
    QTextEdit::changeEvent(event);
    if (event->type() != QEvent::PaletteChange || std::exchange(dark_, isDarkTheme()) == isDarkTheme())
        return;
    clear();
    written_ = 0;
    writer_.start();
}

} // namespace fusion
