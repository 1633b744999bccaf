#pragma once

#include <QToolButton>

namespace fusion {

/// Checked while its pane fills the window.
class EnlargeButton : public QToolButton {
    Q_OBJECT

public:
    explicit EnlargeButton(QWidget* parent = nullptr);

    /// Unchecks those within the widget, and tells whether any was checked.
    static bool releaseWithin(const QWidget& widget);
};

} // namespace fusion
