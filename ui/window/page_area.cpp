#include "ui/window/page_area.h"

#include <QEvent>

namespace fusion {

PageArea::PageArea() : stack_(new QStackedWidget) {
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setWidgetResizable(true);
    // A layout here would ask for the largest page's minimum, and for the preferred height of wrapped text.
    auto* holder = new QWidget;
    stack_->setParent(holder);
    setWidget(holder);
    stack_->installEventFilter(this);
    connect(stack_, &QStackedWidget::currentChanged, this, &PageArea::fitPage);
}

bool PageArea::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::LayoutRequest || event->type() == QEvent::Show)
        fitPage();
    else if (event->type() == QEvent::Resize && watched == widget())
        stack_->resize(widget()->size());
    return QScrollArea::eventFilter(watched, event);
}

void PageArea::fitPage() {
    if (const QWidget* page = stack_->currentWidget())
        widget()->setMinimumSize(page->minimumSizeHint().expandedTo({0, 0}));
}

} // namespace fusion
