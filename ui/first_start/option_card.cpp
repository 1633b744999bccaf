#include "ui/first_start/option_card.h"

#include "ui/theme/icons.h"
#include "ui/theme/shapes.h"
#include "ui/widgets/icon_label.h"
#include "ui/widgets/label.h"

#include <QBoxLayout>
#include <QPainter>

namespace fusion {

OptionCard::OptionCard(const QString& icon, const QString& title, const QString& description) {
    setText(title);
    setAccessibleDescription(description);
    setForegroundRole(QPalette::WindowText);
    setCheckable(true);
    setAutoExclusive(true);
    setAttribute(Qt::WA_Hover);
    auto* words = new QVBoxLayout;
    words->setSpacing(2);
    words->addWidget(new Label(title, TextStyle::Heading));
    words->addWidget(makeNote(description, TextStyle::Small));
    words->addStretch();
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(16, 12, 12, 12);
    row->setSpacing(12);
    row->addWidget(new IconLabel(tintedIcon(icon, Colour::Accent), 24));
    row->addLayout(words, 1);
}

void OptionCard::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    drawBox(painter, rect(), colour(Colour::Surface), colour(Colour::Border));
    if (isChecked())
        drawBox(painter, rect(), tint(Colour::Accent, 0.08), colour(Colour::Accent));
    else if (underMouse())
        drawBox(painter, rect(), tint(Colour::Text, 0.04));
    if (hasFocus())
        drawBox(painter, rect().adjusted(1, 1, -1, -1), Qt::transparent, colour(Colour::Accent), cornerRadius - 1);
}

} // namespace fusion
