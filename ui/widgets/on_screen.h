#pragma once

#include <QWidget>

namespace fusion {

/// Qt counts a minimised window as visible. A widget gets a show event when this turns true.
inline bool isOnScreen(const QWidget& widget) {
    return widget.isVisible() && !widget.window()->isMinimized();
}

} // namespace fusion
