#pragma once

#include "ui/window/page.h"

#include <QAbstractButton>

#include <map>

class QMenu;

namespace fusion {

/// The rail at the left, with an icon and a name for each page. In a small window it folds to the icons.
class Sidebar : public QWidget {
    Q_OBJECT

public:
    explicit Sidebar(QWidget* parent = nullptr);

    void fitTo(QSize window);
    bool isFolded() const { return folded_; }

    /// Shows which page is open.
    void mark(Page page);
    /// Empty for a page that has no entry.
    QString titleOf(Page page) const;
    /// Adds a button at the foot that opens the menu.
    void addMenu(const QString& icon, const QString& title, QMenu* menu);

signals:
    void chosen(fusion::Page page);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void addEntry(Page page, const QString& icon, const QString& title);

    std::map<Page, QAbstractButton*> entries_;
    bool folded_ = true;
};

} // namespace fusion
