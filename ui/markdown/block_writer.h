#pragma once

#include "ui/markdown/code_highlighter.h"

#include <QTextCursor>

namespace fusion {

/// Marks on a block's format, for what the view paints behind the text.
enum BlockMark {
    CodeMark = QTextFormat::UserProperty, ///< The left edge of the box behind code. Only the first line of a fence has
                                          ///< a top margin.
    CutMark,                              ///< A line of code that was too long, and goes on in the next block.
    QuoteMark,
    RuleMark,
};

/// Appends blocks to a document. The document always ends in an empty block of no height, which the next
/// block takes over, so cutting the text back to an earlier end restores it exactly.
class BlockWriter {
public:
    static constexpr int listIndent = 20;
    static constexpr int codePadding = 8;

    explicit BlockWriter(QTextDocument& document);

    QTextCursor& cursor() { return cursor_; }
    /// Removes all that follows the position.
    void cutBackTo(int position);

    void openBlock(QTextBlockFormat format);
    /// Does nothing unless a block is open.
    void closeBlock();
    bool blockIsOpen() const { return open_; }
    bool followsCode() const;

    void openCode(const QString& language, int left);
    void writeCodeLine(const QString& line, bool finished, bool cut = false);
    /// A line in the code font, with no box and no colours.
    void writePlainLine(const QString& line);

private:
    QTextCursor cursor_;
    bool open_ = false;
    CodeHighlighter highlighter_;
    QTextCharFormat codeFormat_;
    int codeLeft_ = 0;
    int codeStart_ = 0;
};

} // namespace fusion
