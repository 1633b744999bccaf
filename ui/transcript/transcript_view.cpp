#include "ui/transcript/transcript_view.h"

#include "ui/run_list/run_feed.h"
#include "ui/transcript/fold_out.h"

#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QScrollBar>

using namespace std::chrono_literals;

namespace fusion {

TranscriptView::TranscriptView(GatewayLink& link, QWidget* parent) : QTreeWidget(parent), link_(link) {
    setAccessibleName(tr("Transcript"));
    setItemDelegate(new LineDelegate(*this));
    setHeaderHidden(true);
    setIndentation(0);
    setFrameShape(QFrame::NoFrame);
    setSelectionMode(NoSelection);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setMinimumHeight(3 * fontMetrics().height());
    filler_.setSingleShot(true);
    filler_.setInterval(5ms);
    connect(&filler_, &QTimer::timeout, this, &TranscriptView::fillNextInSight);

    connect(this, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item) {
        if (item->parent())
            return;
        item->setExpanded(!item->isExpanded());
        emit runChosen(static_cast<TranscriptRow*>(item)->line.runId);
    });
    const auto noteChoice = [this](QTreeWidgetItem* item) {
        if (arranging_)
            return;
        static_cast<TranscriptRow*>(item)->userChose = true;
        following_ = false;
    };
    connect(this, &QTreeWidget::itemExpanded, this, noteChoice);
    connect(this, &QTreeWidget::itemCollapsed, this, noteChoice);
    QScrollBar* bar = verticalScrollBar();
    connect(bar, &QScrollBar::rangeChanged, this, [this, bar](int, int maximum) {
        if (following_)
            bar->setValue(maximum);
    });
    connect(bar, &QScrollBar::actionTriggered, this,
            [this, bar] { following_ = bar->sliderPosition() == bar->maximum() && !currentItem(); });
}

void TranscriptView::restart(std::string project, TranscriptPart part, bool live) {
    clear();
    project_ = std::move(project);
    part_ = part;
    following_ = live && part == TranscriptPart::Whole;
    scrollToTop();
}

void TranscriptView::setLines(const std::vector<TranscriptLine>& lines) {
    const QScopedValueRollback guard(arranging_, true);
    // Lines come and go near the end, so all after the first difference are made anew.
    int kept = 0;
    QList<QTreeWidgetItem*> fresh;
    for (const TranscriptLine& line : lines) {
        if (!TurnTranscript::isIn(line, part_))
            continue;
        if (fresh.isEmpty() && kept < topLevelItemCount() && rowAt(kept)->line.isSameLine(line))
            updateRow(*rowAt(kept++), line);
        else
            fresh << new TranscriptRow(line);
    }
    while (topLevelItemCount() > kept)
        delete rowAt(topLevelItemCount() - 1);
    addTopLevelItems(fresh);
    // With a layout pending, the tree only notes which rows are open.
    if (!fresh.isEmpty())
        scheduleDelayedItemsLayout();
    for (int row = kept; row < topLevelItemCount(); ++row)
        foldAsWanted(*rowAt(row));
}

void TranscriptView::updateRow(TranscriptRow& row, const TranscriptLine& line) {
    if (row.line == line)
        return;
    if (row.line.resultRunId != line.resultRunId && (!line.edits || line.failed))
        removeItemWidget(row.child(0), 0);
    row.line = line;
    foldAsWanted(row);
    viewport()->update();
}

void TranscriptView::foldAsWanted(TranscriptRow& row) {
    if (!row.userChose && (row.line.open || part_ != TranscriptPart::Whole))
        row.setExpanded(true);
}

void TranscriptView::fillNextInSight() {
    QTreeWidgetItem* item = itemAt(0, 0);
    for (; item && visualItemRect(item).top() < viewport()->height(); item = itemBelow(item)) {
        if (auto* row = static_cast<TranscriptRow*>(item->parent() ? item->parent() : item);
            row->isExpanded() && !itemWidget(row->child(0), 0)) {
            fill(*row);
            // The next row waits, since this one may push it out of sight.
            return filler_.start();
        }
    }
}

void TranscriptView::fill(TranscriptRow& row) {
    auto* foldOut = new FoldOut(row.line, project_);
    setItemWidget(row.child(0), 0, foldOut);
    connect(foldOut, &FoldOut::heightChanged, this, [this] { scheduleDelayedItemsLayout(); });
    RunFeed& feed = RunFeed::of(link_);
    if (row.line.kind == TranscriptLine::Kind::Writing)
        connect(&feed, &RunFeed::changed, foldOut, &FoldOut::catchUp);

    feed.fetch(row.line.runId, *foldOut, [&feed, foldOut, resultRunId = row.line.resultRunId](const SharedRun& run) {
        if (!run)
            return foldOut->fillWithError(run.error());
        if (resultRunId.empty())
            return foldOut->fill(**run, nullptr);
        feed.fetch(resultRunId, *foldOut,
                   [foldOut, run](const SharedRun& result) { foldOut->fill(**run, result ? result->get() : nullptr); });
    });
}

void TranscriptView::paintEvent(QPaintEvent* event) {
    QTreeWidget::paintEvent(event);
    if (!filler_.isActive())
        filler_.start();
}

void TranscriptView::drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    itemDelegate()->paint(painter, option, index);
}

void TranscriptView::keyPressEvent(QKeyEvent* event) {
    const QTreeWidgetItem* before = currentItem();
    const bool folds = event->key() == Qt::Key_Space || event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (folds && before)
        return currentItem()->setExpanded(!before->isExpanded());
    QTreeWidget::keyPressEvent(event);
    if (currentItem() && currentItem() != before && !currentItem()->parent()) {
        following_ = false;
        emit runChosen(static_cast<TranscriptRow*>(currentItem())->line.runId);
    }
}

} // namespace fusion
