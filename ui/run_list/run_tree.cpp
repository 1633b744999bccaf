#include "ui/run_list/run_tree.h"

#include "ui/pipeline/panel_words.h"
#include "ui/pipeline/stage.h"
#include "ui/run_list/turn_totals.h"
#include "ui/theme/icons.h"
#include "ui/theme/shapes.h"
#include "ui/widgets/figures.h"
#include "ui/widgets/label.h"

#include <QMouseEvent>
#include <QPainter>
#include <QStyledItemDelegate>

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

constexpr int rowPadding = 8;
constexpr int lineGap = 3;

class RowHeights final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const int line = option.fontMetrics.height() + lineGap;
        if (index.parent().isValid())
            return {0, line + rowPadding};
        return {0, (index.model()->hasChildren(index) ? 3 : 2) * line + 2 * rowPadding};
    }
};

QRect glyphBefore(const QRect& line) {
    return {line.left() - 20, line.center().y() - 6, 14, 14};
}

} // namespace

RunTree::RunTree(RunListModel& model, QWidget* parent) : QTreeView(parent), runs_(model) {
    setAccessibleName(tr("Runs"));
    setModel(&model);
    setItemDelegate(new RowHeights(this));
    setHeaderHidden(true);
    setIndentation(0);
    setFrameShape(QFrame::NoFrame);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setAutoFillBackground(false);
    // A turn grows by a line with its first step.
    connect(&model, &RunListModel::rowsInserted, this, [this](const QModelIndex& turn, int first) {
        if (turn.isValid() && first == 0)
            scheduleDelayedItemsLayout();
    });
}

QRect RunTree::lineOf(const QRect& row, int line) const {
    const int pitch = fontMetrics().height() + lineGap;
    return {row.left() + 28, row.top() + rowPadding + line * pitch, row.width() - 36, pitch};
}

void RunTree::drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const QRect row(0, option.rect.top(), viewport()->width(), option.rect.height());
    const bool focused = hasFocus() && currentIndex() == index && window()->testAttribute(Qt::WA_KeyboardFocusChange);
    drawBox(*painter, row.adjusted(0, 1, 0, -1), tint(Colour::Accent, selectionModel()->isSelected(index) ? 0.12 : 0),
            tint(Colour::Accent, focused ? 1 : 0));
    if (runs_.turnAt(index))
        drawTurn(*painter, row, index);
    else
        drawStep(*painter, row, index);
}

void RunTree::drawTurn(QPainter& painter, const QRect& row, const QModelIndex& index) const {
    const TurnSummary& turn = *runs_.turnAt(index);
    const RunSummary& run = turn.first;
    Stages::glyph(Stages::stateOf(run.status)).paint(&painter, glyphBefore(lineOf(row, 0)));
    drawLine(painter, lineOf(row, 0), index.data().toString(), TextStyle::Body,
             run.kind == RequestKind::SideJob ? Colour::Muted : Colour::Text);

    QRect line = lineOf(row, 1);
    const QString moment = Figures::moment(run.startedAt, clock_.now());
    line.setRight(line.right() - drawLine(painter, line, moment, TextStyle::Small, Colour::Muted, Qt::AlignRight) - 4);
    const Colour routeInk = run.degraded ? Colour::Warn : isFused(run.route) ? Colour::Accent : Colour::Muted;
    const QString route = run.degraded ? tr("Degraded") : PanelWords::title(run.route);
    line.setLeft(line.left() + drawLine(painter, line, route, TextStyle::SmallStrong, routeInk));
    QString figures =
        u" · "_s + (run.status == RunStatus::Succeeded ? Figures::duration(run.duration) : Stages::word(run.status));
    if (turn.cost.dollars > 0)
        figures += u" · "_s + Figures::cost(turn.cost);
    drawLine(painter, line, figures, TextStyle::Small, Colour::Muted);

    if (!runs_.hasChildren(index))
        return;
    tintedIcon(isExpanded(index) ? u"chevron-down"_s : u"chevron-right"_s).paint(&painter, glyphBefore(lineOf(row, 2)));
    drawLine(painter, lineOf(row, 2), TurnTotals::brief(turn), TextStyle::Small,
             TurnTotals::missesCache(turn) ? Colour::Warn : Colour::Muted);
}

void RunTree::drawStep(QPainter& painter, const QRect& row, const QModelIndex& index) const {
    const RunSummary& run = runs_.runAt(index);
    painter.fillRect(QRect(14, row.top(), 1, row.height()), colour(Colour::Border));
    QRect line = row.adjusted(48, 0, -8, 0);
    Stages::glyph(Stages::stateOf(run.status)).paint(&painter, glyphBefore(line));
    if (run.status != RunStatus::Running) {
        const QString time = Figures::duration(run.duration);
        line.setRight(line.right() - drawLine(painter, line, time, TextStyle::Small, Colour::Muted, Qt::AlignRight) -
                      4);
    }
    drawLine(painter, line, index.data().toString(), TextStyle::Small,
             run.kind == RequestKind::SideJob ? Colour::Muted : Colour::Text);
}

void RunTree::mousePressEvent(QMouseEvent* event) {
    const QModelIndex index = indexAt(event->pos());
    if (runs_.turnAt(index) && runs_.hasChildren(index) && event->pos().y() >= lineOf(visualRect(index), 2).top())
        setExpanded(index, !isExpanded(index));
    else
        QTreeView::mousePressEvent(event);
}

} // namespace fusion
