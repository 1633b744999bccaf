#pragma once

#include <QScrollArea>
#include <QStackedWidget>

namespace fusion {

/// Holds the pages. The one on show gets all the room, and scrolls only if that is less than its own minimum, so no
/// page can make the window larger than the screen.
class PageArea : public QScrollArea {
    Q_OBJECT

public:
    PageArea();

    QStackedWidget& stack() const { return *stack_; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fitPage();

    QStackedWidget* stack_;
};

} // namespace fusion
