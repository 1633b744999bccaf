#include "ui/markdown/text_stack.h"

#include "core/text/text.h"
#include "ui/widgets/buttons.h"

using namespace Qt::StringLiterals;

namespace fusion {

TextStack::TextStack(const QStringList& names, QWidget* parent) : QStackedWidget(parent), note_(makeNote({})) {
    note_->setAlignment(Qt::AlignCenter);
    note_->setMargin(8);
    addWidget(note_);
    for (const QString& name : names) {
        views_.push_back(new MarkdownView);
        views_.back()->setAccessibleName(name);
        addWidget(views_.back());
    }
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setMinimumHeight(2 * fontMetrics().height());
}

void TextStack::addButtonsTo(QHBoxLayout& row) {
    QToolButton* raw = makeIconButton(u"code"_s, tr("Show the raw text"));
    raw->setCheckable(true);
    connect(raw, &QToolButton::toggled, this, [this](bool on) {
        for (MarkdownView* each : views_)
            each->setRaw(on);
        raw_ = on;
        if (placeholder_)
            displayAs(shown_, placeholder_);
    });
    row.addWidget(raw);
    row.addWidget(makeCopyButton(tr("Copy the text"), [this] { return toQString(view(shown_).sourceText()); }));
}

void TextStack::restart(bool live) {
    for (MarkdownView* each : views_) {
        each->setSourceText({});
        each->setFollowing(live);
    }
}

void TextStack::display(int text, const QString& noteWhileEmpty) {
    shown_ = text;
    placeholder_ = nullptr;
    const bool empty = view(text).sourceText().empty();
    if (empty)
        note_->setText(noteWhileEmpty);
    setCurrentIndex(empty ? 0 : text + 1);
}

void TextStack::displayAs(int text, QWidget* widget) {
    shown_ = text;
    placeholder_ = widget;
    if (indexOf(widget) < 0)
        addWidget(widget);
    setCurrentWidget(raw_ ? &view(text) : widget);
}

} // namespace fusion
