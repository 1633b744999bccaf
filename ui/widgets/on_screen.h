#pragma once

#include <QTimer>
#include <QWidget>

namespace fusion {

/// Qt counts a minimised window as visible.
inline bool isOnScreen(const QWidget& widget) {
    return widget.isVisible() && !widget.window()->isMinimized();
}

/// For a show event, which can come just before a restored window stops counting as minimised.
inline void onceOnScreen(QWidget& widget, const auto& draw) {
    if (isOnScreen(widget))
        draw();
    else
        QTimer::singleShot(0, &widget, draw);
}

} // namespace fusion
