#include "ui/ask/question_field.h"

#include <QAbstractTextDocumentLayout>
#include <QKeyEvent>
#include <QMimeData>
#include <QUrl>

#include <algorithm>

namespace fusion {

QuestionField::QuestionField(int lineHeight) : lineHeight_(lineHeight) {
    setAccessibleName(tr("Question"));
    setTabChangesFocus(true);
    connect(this, &QPlainTextEdit::textChanged, this, &QuestionField::fitText);
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            &QuestionField::fitText);
    fitText();
}

bool QuestionField::holdsAttachments(const QMimeData& data) {
    // A spreadsheet copies its cells as text and as a picture too, and the text is what is meant.
    return (data.hasUrls() && std::ranges::all_of(data.urls(), &QUrl::isLocalFile)) ||
           (data.hasImage() && (data.hasUrls() || !data.hasText()));
}

bool QuestionField::event(QEvent* event) {
    if (answering_ && event->type() == QEvent::ShortcutOverride &&
        static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        event->accept();
        return true;
    }
    return QPlainTextEdit::event(event);
}

void QuestionField::keyPressEvent(QKeyEvent* event) {
    const bool enter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (enter && !(event->modifiers() & Qt::ShiftModifier))
        emit entered();
    else if (event->key() == Qt::Key_Escape)
        emit escaped();
    else
        QPlainTextEdit::keyPressEvent(event);
}

bool QuestionField::canInsertFromMimeData(const QMimeData* source) const {
    return holdsAttachments(*source) || QPlainTextEdit::canInsertFromMimeData(source);
}

void QuestionField::insertFromMimeData(const QMimeData* source) {
    if (holdsAttachments(*source))
        emit attachmentsGiven(*source);
    else
        QPlainTextEdit::insertFromMimeData(source);
}

void QuestionField::fitText() {
    constexpr int mostLines = 6;
    const int lines = document()->lineCount();
    setVerticalScrollBarPolicy(lines > mostLines ? Qt::ScrollBarAsNeeded : Qt::ScrollBarAlwaysOff);
    setFixedHeight(lineHeight_ + (std::clamp(lines, 1, mostLines) - 1) * (fontMetrics().lineSpacing() + 1));
}

} // namespace fusion
