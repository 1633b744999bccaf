#pragma once

#include "ui/runs/worker_pane.h"

#include <QTabBar>

namespace fusion {

/// A run's workers side by side, after the draft that they review. Those that do not fit go on further tabs.
class WorkerRow : public QWidget {
    Q_OBJECT

public:
    explicit WorkerRow(QWidget* parent = nullptr);

    void restart(bool live);
    /// For a fallback, which starts the seat's text afresh.
    void restartSeat(const std::string& name);
    void catchUp(const Run& run);
    bool isEmpty() const { return seats_.empty(); }

signals:
    /// One pane then shows alone.
    void enlarged(bool on);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void addPane();
    void arrange();
    void showTab();

    QTabBar* tabs_;
    QHBoxLayout* row_;
    std::vector<std::string> seats_;
    std::vector<WorkerPane*> panes_; ///< One for each seat, and hidden spares.
    const WorkerPane* enlarged_ = nullptr;
    int panesPerTab_ = 1;
    bool live_ = false;
};

} // namespace fusion
