#include "ui/shell/dock.h"

#include <QApplication>
#include <QApplicationStateChangeEvent>

#include <utility>

namespace fusion {

Dock::Dock(QObject* parent) : QObject(parent) {
    qApp->installEventFilter(this);
}

bool Dock::eventFilter(QObject* watched, QEvent* event) {
    if (watched != qApp)
        return false;
    if (event->type() == QEvent::ApplicationStateChange) {
        // Qt tells of a click on the icon by making the active application active once more.
        const auto state = static_cast<QApplicationStateChangeEvent*>(event)->applicationState();
        if (std::exchange(active_, state == Qt::ApplicationActive) && state == Qt::ApplicationActive)
            emit windowWanted();
    } else if (event->type() == QEvent::Quit && !qApp->isSavingSession()) {
        event->ignore();
        emit quitWanted();
        return true;
    }
    return false;
}

} // namespace fusion
