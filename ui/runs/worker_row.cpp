#include "ui/runs/worker_row.h"

#include "ui/pipeline/seat_columns.h"
#include "ui/widgets/enlarge_button.h"

using namespace Qt::StringLiterals;

namespace fusion {

WorkerRow::WorkerRow(QWidget* parent) : QWidget(parent), tabs_(new QTabBar), row_(new QHBoxLayout) {
    tabs_->setAccessibleName(tr("Workers"));
    tabs_->setDrawBase(false);
    tabs_->setExpanding(false);
    tabs_->setElideMode(Qt::ElideRight);
    row_->setSpacing(8);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addWidget(tabs_);
    column->addLayout(row_, 1);
    tabs_->hide();
    // A later pane takes its place in the order of Tab from the one before it.
    addPane();
    connect(tabs_, &QTabBar::currentChanged, this, &WorkerRow::showTab);
}

void WorkerRow::restart(bool live) {
    EnlargeButton::releaseWithin(*this);
    live_ = live;
    seats_.clear();
    for (WorkerPane* pane : panes_)
        pane->restart(live);
    tabs_->setCurrentIndex(0);
}

void WorkerRow::restartSeat(const std::string& name) {
    if (const auto seat = std::ranges::find(seats_, name); seat != seats_.end())
        panes_[seat - seats_.begin()]->restart(true);
}

void WorkerRow::catchUp(const Run& run) {
    // A run only adds seats, or renames its draft's, so each pane keeps its text.
    const std::vector<std::string> before = std::exchange(seats_, paneSeats(run));
    while (panes_.size() < seats_.size())
        addPane();
    for (std::size_t index = 0; index < seats_.size(); ++index)
        panes_[index]->catchUp(run, seats_[index]);
    if (seats_ == before)
        return;
    arrange();
    if (live_ && seats_.size() > before.size())
        tabs_->setCurrentIndex(static_cast<int>(before.size()) / panesPerTab_);
}

void WorkerRow::addPane() {
    auto* pane = new WorkerPane;
    pane->restart(live_);
    row_->addWidget(pane, 1);
    connect(pane, &WorkerPane::enlarged, this, [this, pane](bool on) {
        enlarged_ = on ? pane : nullptr;
        arrange();
        emit enlarged(on);
    });
    if (!panes_.empty()) {
        const auto stopsOf = [](const QWidget* within) {
            QWidgetList stops;
            for (QWidget* each = within->nextInFocusChain(); each != within; each = each->nextInFocusChain()) {
                if (within->isAncestorOf(each) && (each->focusPolicy() & Qt::TabFocus) && !each->focusProxy())
                    stops << each;
            }
            return stops;
        };
        for (QWidget* last = stopsOf(panes_.back()).last(); QWidget * stop : stopsOf(pane))
            setTabOrder(std::exchange(last, stop), stop);
    }
    panes_.push_back(pane);
}

void WorkerRow::resizeEvent(QResizeEvent*) {
    arrange();
}

void WorkerRow::arrange() {
    const int narrowestPane = 25 * fontMetrics().height() / 2;
    const int count = std::max(1, static_cast<int>(seats_.size()));
    const int fitting = std::max(1, width() / narrowestPane);
    const int tabCount = (count + fitting - 1) / fitting;
    panesPerTab_ = (count + tabCount - 1) / tabCount;

    std::vector<QStringList> titles(tabCount);
    for (std::size_t index = 0; index < seats_.size(); ++index)
        titles[index / panesPerTab_] << panes_[index]->accessibleName();
    while (tabs_->count() > tabCount)
        tabs_->removeTab(tabs_->count() - 1);
    while (tabs_->count() < tabCount)
        tabs_->addTab({});
    for (int tab = 0; tab < tabCount; ++tab)
        tabs_->setTabText(tab, titles[tab].join(u" · "_s));
    tabs_->setVisible(tabCount > 1 && !enlarged_);
    showTab();
}

void WorkerRow::showTab() {
    for (int index = 0; WorkerPane * pane : panes_) {
        const bool onTab = std::cmp_less(index, seats_.size()) && index / panesPerTab_ == tabs_->currentIndex();
        pane->setVisible(enlarged_ ? pane == enlarged_ : onTab);
        ++index;
    }
}

} // namespace fusion
