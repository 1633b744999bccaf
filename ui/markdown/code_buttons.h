#pragma once

#include <QTextEdit>
#include <QToolButton>

namespace fusion {

/// A copy button on each code block that is in sight. The view owns it.
class CodeButtons : public QObject {
    Q_OBJECT

public:
    static constexpr int size = 24;

    struct Place {
        QPoint corner;    ///< The button's top right, in the viewport.
        int position = 0; ///< Anywhere in the code.

        bool operator==(const Place&) const = default;
    };

    explicit CodeButtons(QTextEdit& view) : QObject(&view), view_(view) {}

    /// It may be called while painting: the buttons move afterwards.
    void place(std::vector<Place> places);

private:
    void moveButtons();
    QString codeAt(int position) const;

    QTextEdit& view_;
    std::vector<Place> places_;
    std::vector<QToolButton*> buttons_;
};

} // namespace fusion
