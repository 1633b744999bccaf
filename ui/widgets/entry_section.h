#pragma once

#include "ui/widgets/empty_state.h"

#include <QComboBox>
#include <QStackedWidget>

class QListWidget;

namespace fusion {

/// A list of things beside the one that is selected, or an empty state in place of both.
class EntrySection : public QStackedWidget {
    Q_OBJECT

public:
    /// `footer` goes below the list, and may be null. The list's width is in heights of a line.
    void arrange(const QString& listName, QWidget* footer, QWidget* detail, EmptyState* empty, int listWidth = 16);
    /// Makes a menu of the same entries, for its owner to show in a small window in place of the list.
    QComboBox* makeMenu();
    void setListVisible(bool visible);

protected:
    /// Keeps the selected row, or the nearest one. It does not call showEntry().
    void setEntries(const QStringList& names);
    int currentEntry() const;
    void selectEntry(int index);
    virtual void showEntry(int index) = 0;

private:
    QListWidget* list_ = nullptr;
};

} // namespace fusion
