#pragma once

#include "ui/window/page.h"

#include <QStackedWidget>

#include <map>

namespace fusion {

class AskBox;
class GatewayLink;
class Notices;
class RunsPage;
class Sidebar;

/// The application's window: a sidebar of pages, under a status bar that is always in sight.
/// The link must outlive it.
class MainWindow : public QWidget {
    Q_OBJECT

public:
    explicit MainWindow(GatewayLink& link);

    /// Gives the page's widget.
    QWidget* showPage(Page page);
    Page currentPage() const;

    RunsPage& runs() const { return *runs_; }
    AskBox& askBox() const;
    Sidebar& sidebar() const { return *sidebar_; }
    Notices& notices() const { return *notices_; }

protected:
    void resizeEvent(QResizeEvent* event) override;
    // Files that are dropped anywhere beside the ask box go with the next question.
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addPages(GatewayLink& link);
    void addPage(Page page, QWidget* widget);

    Sidebar* sidebar_;
    Notices* notices_;
    QStackedWidget* stack_ = nullptr;
    RunsPage* runs_;
    std::map<Page, QWidget*> pages_;
};

} // namespace fusion
