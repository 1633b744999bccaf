#pragma once

#include "ui/markdown/markdown_view.h"
#include "ui/widgets/label.h"

#include <QBoxLayout>
#include <QStackedWidget>

namespace fusion {

/// The texts of one card, of which one is on show, or a note while that one is empty.
class TextStack : public QStackedWidget {
    Q_OBJECT

public:
    /// One text for each accessible name.
    explicit TextStack(const QStringList& names, QWidget* parent = nullptr);

    /// Adds the buttons for raw text and for copying.
    void addButtonsTo(QHBoxLayout& row);
    /// Empties the texts. Those of a live run follow their stream.
    void restart(bool live);
    MarkdownView& view(int text) const { return *views_[text]; }
    void display(int text, const QString& noteWhileEmpty);
    /// Shows a widget in the place of a text, unless the raw text is wanted.
    void displayAs(int text, QWidget* widget);

private:
    std::vector<MarkdownView*> views_;
    Label* note_;
    QWidget* placeholder_ = nullptr;
    int shown_ = 0;
    bool raw_ = false;
};

} // namespace fusion
