#include "ui/widgets/enlarge_button.h"

#include "ui/theme/icons.h"

using namespace Qt::StringLiterals;

namespace fusion {

EnlargeButton::EnlargeButton(QWidget* parent) : QToolButton(parent) {
    setAutoRaise(true);
    setCheckable(true);
    setIcon(tintedIcon(u"enlarge"_s));
    setAccessibleName(tr("Fill the window"));
    setToolTip(tr("Fill the window. Esc goes back."));
}

bool EnlargeButton::releaseWithin(const QWidget& widget) {
    bool any = false;
    for (EnlargeButton* button : widget.findChildren<EnlargeButton*>()) {
        any = any || button->isChecked();
        button->setChecked(false);
    }
    return any;
}

} // namespace fusion
