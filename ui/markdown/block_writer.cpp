#include "ui/markdown/block_writer.h"

#include "ui/markdown/code_buttons.h"
#include "ui/theme/fonts.h"

#include <QTextBlock>

namespace fusion {
namespace {

QTextBlockFormat endFormat() {
    QTextBlockFormat format;
    format.setLineHeight(0, QTextBlockFormat::FixedHeight);
    return format;
}

} // namespace

BlockWriter::BlockWriter(QTextDocument& document) : cursor_(&document) {
    codeFormat_.setFont(fontFor(TextStyle::Code));
    cutBackTo(0);
}

void BlockWriter::cutBackTo(int position) {
    cursor_.setPosition(position);
    cursor_.movePosition(QTextCursor::End, QTextCursor::KeepAnchor);
    cursor_.removeSelectedText();
    cursor_.setBlockFormat(endFormat());
}

void BlockWriter::openBlock(QTextBlockFormat format) {
    closeBlock();
    // The box behind code reaches beyond its last line.
    const bool continuesCode = format.hasProperty(CodeMark) && format.topMargin() == 0;
    if (followsCode() && !continuesCode)
        format.setTopMargin(std::max(format.topMargin(), 8.0) + codePadding);
    cursor_.setBlockFormat(format);
    open_ = true;
}

void BlockWriter::closeBlock() {
    if (std::exchange(open_, false))
        cursor_.insertBlock(endFormat(), {});
}

bool BlockWriter::followsCode() const {
    return cursor_.block().previous().blockFormat().hasProperty(CodeMark);
}

void BlockWriter::openCode(const QString& language, int left) {
    highlighter_.begin(language);
    codeLeft_ = left;
    codeStart_ = cursor_.position();
}

void BlockWriter::writeCodeLine(const QString& line, bool finished, bool cut) {
    QTextBlockFormat format;
    format.setProperty(CodeMark, codeLeft_);
    format.setLeftMargin(codeLeft_ + codePadding);
    format.setRightMargin(codePadding);
    if (cursor_.position() == codeStart_) {
        format.setTopMargin(codePadding + 6);
        format.setRightMargin(codePadding + CodeButtons::size);
    }
    if (cut)
        format.setProperty(CutMark, true);
    format.setLineHeight(2, QTextBlockFormat::LineDistanceHeight);
    openBlock(format);
    qsizetype start = 0;
    for (const auto [length, role] : highlighter_.highlight(line, finished)) {
        QTextCharFormat ink = codeFormat_;
        ink.setForeground(colour(role));
        cursor_.insertText(line.mid(start, length), ink);
        start += length;
    }
    closeBlock();
}

void BlockWriter::writePlainLine(const QString& line) {
    openBlock({});
    cursor_.insertText(line, codeFormat_);
    closeBlock();
}

} // namespace fusion
