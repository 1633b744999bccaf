#include "ui/widgets/fields.h"

#include "ui/theme/icons.h"

#include <QAction>
#include <QCompleter>
#include <QKeyEvent>
#include <QStringListModel>

using namespace Qt::StringLiterals;

namespace fusion {

SecretField::SecretField() : reveal_(addAction(tintedIcon(u"eye"_s), TrailingPosition)) {
    reveal_->setText(tr("Show the key"));
    reveal_->setToolTip(tr("Show the key (Ctrl+E)"));
    reveal_->setCheckable(true);
    reveal_->setShortcut(Qt::CTRL | Qt::Key_E);
    reveal_->setShortcutContext(Qt::WidgetShortcut);
    connect(reveal_, &QAction::toggled, this, &SecretField::mask);
    connect(this, &QLineEdit::textChanged, this, &SecretField::mask);
    mask();
}

void SecretField::conceal() {
    reveal_->setChecked(false);
}

void SecretField::mask() {
    setEchoMode(reveal_->isChecked() || text().startsWith(u"${"_s) ? Normal : Password);
    reveal_->setVisible(!text().isEmpty() && !text().startsWith(u"${"_s));
}

void SuggestingField::suggest(const QStringList& values) {
    if (!values_) {
        values_ = new QStringListModel(this);
        setCompleter(new QCompleter(values_, this));
        completer()->setFilterMode(Qt::MatchContains);
        completer()->setCaseSensitivity(Qt::CaseInsensitive);
        connect(completer(), qOverload<const QString&>(&QCompleter::activated), this, &QLineEdit::textEdited);
        QAction* open = addAction(tintedIcon(u"chevron-down"_s), TrailingPosition);
        open->setText(tr("Show the choices"));
        connect(open, &QAction::triggered, this, &SuggestingField::offerAll);
    }
    if (values_->stringList() != values)
        values_->setStringList(values);
}

void SuggestingField::keyPressEvent(QKeyEvent* event) {
    if (values_ && event->key() == Qt::Key_Down)
        offerAll();
    else
        QLineEdit::keyPressEvent(event);
}

void SuggestingField::offerAll() {
    setFocus();
    completer()->setCompletionPrefix({});
    completer()->complete();
}

void ChoiceBox::wheelEvent(QWheelEvent* event) {
    event->ignore();
}

} // namespace fusion
