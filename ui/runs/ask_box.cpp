#include "ui/runs/ask_box.h"

#include "core/fusion/routing/model_names.h"
#include "core/text/text.h"
#include "ui/pipeline/panel_words.h"
#include "ui/widgets/buttons.h"

#include <QAbstractTextDocumentLayout>
#include <QBoxLayout>
#include <QKeyEvent>

using namespace Qt::StringLiterals;

namespace fusion {

AskBox::AskBox(QWidget* parent)
    : QWidget(parent), text_(new QPlainTextEdit), model_(new QComboBox), send_(makePrimaryButton(tr("Send"))) {
    text_->setAccessibleName(tr("Question"));
    text_->setPlaceholderText(tr("Ask anything…"));
    text_->setTabChangesFocus(true);
    text_->installEventFilter(this);
    setFocusProxy(text_);
    model_->setAccessibleName(tr("Model"));
    model_->setSizeAdjustPolicy(QComboBox::AdjustToContents);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(text_, 1);
    row->addWidget(model_, 0, Qt::AlignBottom);
    row->addWidget(send_, 0, Qt::AlignBottom);
    connect(send_, &QPushButton::clicked, this, &AskBox::send);
    connect(text_, &QPlainTextEdit::textChanged, this, &AskBox::fitText);
    connect(text_->document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            &AskBox::fitText);
    fitText();
}

QString AskBox::text() const {
    return text_->toPlainText();
}

void AskBox::setText(const QString& text) {
    text_->setPlainText(text);
}

void AskBox::offerPanels(const Settings& settings) {
    const auto offer = [this](std::string_view model, const QString& effect) {
        model_->addItem(toQString(model));
        model_->setItemData(model_->count() - 1, effect, Qt::ToolTipRole);
    };
    const QString chosen = model_->currentText();
    model_->clear();
    offer(autoModel, tr("The router decides whether the panel meets."));
    for (const PanelSpec& panel : settings.panels)
        offer(panel.name, PanelWords::effect(panel));
    model_->setCurrentText(chosen);
}

bool AskBox::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::KeyPress) {
        const auto* key = static_cast<QKeyEvent*>(event);
        if ((key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter) && !(key->modifiers() & Qt::ShiftModifier)) {
            send();
            return true;
        }
    }
    return QWidget::eventFilter(watched, event);
}

void AskBox::send() {
    if (!send_->isEnabled())
        return;
    emit asked(text_->toPlainText().trimmed(), model_->currentText());
    // As an edit, so that Undo brings the question back.
    text_->selectAll();
    text_->textCursor().removeSelectedText();
}

void AskBox::fitText() {
    constexpr int mostLines = 6;
    const int lines = text_->document()->lineCount();
    text_->setVerticalScrollBarPolicy(lines > mostLines ? Qt::ScrollBarAsNeeded : Qt::ScrollBarAlwaysOff);
    text_->setFixedHeight(send_->sizeHint().height() +
                          (std::clamp(lines, 1, mostLines) - 1) * (fontMetrics().lineSpacing() + 1));
    send_->setEnabled(!text_->toPlainText().trimmed().isEmpty());
}

} // namespace fusion
