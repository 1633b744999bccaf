#include "ui/compare/blind_question.h"

#include "core/gateway/gateway_link.h"
#include "core/text/text.h"
#include "ui/compare/compare_view.h"
#include "ui/compare/pick_tally.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/fields.h"

#include <QKeyEvent>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QStackedWidget>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace fusion {

BlindQuestion::BlindQuestion(GatewayLink& link, QWidget* parent)
    : QWidget(parent), link_(link), question_(new QPlainTextEdit), panel_(new ChoiceBox),
      ask_(makePrimaryButton(tr("Ask both"))), content_(new QStackedWidget),
      empty_(new EmptyState(u"compare"_s, {}, {})), comparison_(new CompareView(link)) {
    question_->setAccessibleName(tr("A question to ask blind"));
    question_->setPlaceholderText(tr("A question of your own. Enter asks, and Shift+Enter starts a new line."));
    question_->setTabChangesFocus(true);
    question_->setFixedHeight(2 * fontMetrics().lineSpacing() + 12);
    question_->installEventFilter(this);
    panel_->setAccessibleName(tr("Panel"));
    comparison_->setFocusProxy(question_);
    content_->addWidget(empty_);
    content_->addWidget(comparison_);
    auto* row = new QHBoxLayout;
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(row);
    row->addWidget(question_, 1);
    row->addWidget(panel_);
    row->addWidget(ask_);
    column->addWidget(content_, 1);

    connect(ask_, &QPushButton::clicked, this, &BlindQuestion::ask);
    connect(question_, &QPlainTextEdit::textChanged, this, &BlindQuestion::allowAsking);
    connect(&link, &GatewayLink::settingsChanged, this, &BlindQuestion::offerPanels);
    connect(comparison_, &CompareView::settled, this, [this] {
        waiting_ = false;
        allowAsking();
    });
    offerPanels();
}

void BlindQuestion::showEvent(QShowEvent*) {
    const QString advice =
        tr("The panel answers, and so does its judge's model alone. You see both answers at once and "
           "unnamed, and pick the better one. It costs the panel's calls and one more.");
    empty_->setText(tr("Would you notice the panel?"),
                    (advice + u"\n\n"_s + PickTally::inFolder(link_.status().dataFolder)).trimmed());
}

bool BlindQuestion::eventFilter(QObject*, QEvent* event) {
    const auto* key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event) : nullptr;
    if (!key || (key->key() != Qt::Key_Return && key->key() != Qt::Key_Enter) ||
        key->modifiers().testFlag(Qt::ShiftModifier))
        return false;
    ask_->click();
    return true;
}

void BlindQuestion::offerPanels() {
    const QString chosen = panel_->currentText();
    panel_->clear();
    for (const PanelSpec& panel : link_.settings()->panels) {
        if (panel.strategy.name == "advise")
            panel_->addItem(toQString(panel.name));
    }
    panel_->setCurrentText(chosen);
    allowAsking();
}

void BlindQuestion::ask() {
    waiting_ = true;
    question_->setFocus();
    allowAsking();
    content_->setCurrentWidget(comparison_);
    comparison_->askBlind(question_->toPlainText().trimmed().toStdString(), panel_->currentText().toStdString());
}

void BlindQuestion::allowAsking() {
    ask_->setEnabled(!waiting_ && !question_->toPlainText().trimmed().isEmpty());
}

} // namespace fusion
