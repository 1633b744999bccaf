#include "ui/run_list/run_tree.h"

#include "ui/pipeline/panel_words.h"
#include "ui/pipeline/stage.h"
#include "ui/run_list/turn_words.h"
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

constexpr int rowPadding = 6;
constexpr int lineGap = 3;

class RowHeights final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const RunListRow& row = static_cast<const RunListModel*>(index.model())->rowAt(index);
        const int line = option.fontMetrics.height() + lineGap;
        if (row.kind != RunListRow::Kind::Turn)
            return {0, line + (row.kind == RunListRow::Kind::Project ? 2 : 1) * rowPadding};
        return {0, (TurnWords::remarks(row.turn).empty() ? 2 : 3) * line + 2 * rowPadding};
    }
};

QRect glyphBefore(const QRect& line) {
    return {line.left() - 20, line.center().y() - 6, 14, 14};
}

/// Draws the cost at the right end of the line, and leaves the rest of the line.
void drawCost(QPainter& painter, QRect& line, const Cost& cost, TextStyle style, Colour ink) {
    if (cost.dollars <= 0)
        return;
    const QString text = (cost.unpricedCalls > 0 ? u"≈"_s : QString()) + Figures::dollars(cost.dollars);
    line.setRight(line.right() - drawLine(painter, line, text, style, ink, Qt::AlignRight) - 8);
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
    setExpandsOnDoubleClick(false);
    viewport()->setAutoFillBackground(false);
}

void RunTree::drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const RunListRow& row = runs_.rowAt(index);
    const int indent = index.parent().isValid() ? 8 : 0;
    const QRect box(indent, option.rect.top(), viewport()->width() - indent, option.rect.height());
    const bool focused = hasFocus() && currentIndex() == index && window()->testAttribute(Qt::WA_KeyboardFocusChange);
    drawBox(*painter, box.adjusted(0, 1, 0, -1), tint(Colour::Accent, selectionModel()->isSelected(index) ? 0.12 : 0),
            tint(Colour::Accent, focused ? 1 : 0));
    if (row.kind == RunListRow::Kind::Turn)
        drawTurn(*painter, box, row.turn);
    else
        drawGroup(*painter, box, index);
}

void RunTree::drawGroup(QPainter& painter, const QRect& box, const QModelIndex& index) const {
    const RunListRow& group = runs_.rowAt(index);
    const bool project = group.kind == RunListRow::Kind::Project;
    const TextStyle style = project ? TextStyle::Strong : TextStyle::SmallStrong;
    const Colour ink = project ? Colour::Text : Colour::Muted;
    QRect line = box.adjusted(project ? 24 : 28, 0, -8, 0);
    tintedIcon(isExpanded(index) ? u"chevron-down"_s : u"chevron-right"_s).paint(&painter, glyphBefore(line));
    drawCost(painter, line, group.cost, style, ink);
    drawLine(painter, line, index.data().toString(), style, ink);
}

void RunTree::drawTurn(QPainter& painter, const QRect& box, const TurnSummary& turn) const {
    const RunSummary& run = turn.first;
    const int pitch = fontMetrics().height() + lineGap;
    const QRect top(box.left() + 28, box.top() + rowPadding, box.width() - 36, pitch);
    Stages::glyph(Stages::stateOf(turn.status)).paint(&painter, glyphBefore(top));
    drawLine(painter, top, TurnWords::title(run), TextStyle::Body,
             run.kind == RequestKind::SideJob ? Colour::Muted : Colour::Text);

    QRect line = top.translated(0, pitch);
    const auto write = [&](const QString& text, Colour ink, TextStyle style = TextStyle::Small) {
        if (line.width() > 0)
            line.setLeft(line.left() + drawLine(painter, line, text, style, ink));
    };
    drawCost(painter, line, turn.cost, TextStyle::Small, Colour::Muted);
    const Colour routeInk = run.degraded ? Colour::Warn : isFused(run.route) ? Colour::Accent : Colour::Muted;
    write(run.degraded ? tr("Degraded") : PanelWords::title(run.route), routeInk, TextStyle::SmallStrong);
    write(u" · "_s, Colour::Muted);
    write(TurnWords::extent(turn), turn.status == RunStatus::Failed ? Colour::Error : Colour::Muted);
    write(u" · "_s + Figures::moment(run.startedAt), Colour::Muted);

    line = top.translated(0, 2 * pitch);
    for (const TurnWords::Remark& remark : TurnWords::remarks(turn)) {
        if (line.left() > top.left())
            write(u" · "_s, Colour::Muted);
        write(remark.text, remark.colour);
    }
}

void RunTree::mousePressEvent(QMouseEvent* event) {
    const QModelIndex index = indexAt(event->pos());
    if (index.isValid() && runs_.rowAt(index).kind != RunListRow::Kind::Turn)
        setExpanded(index, !isExpanded(index));
    else
        QTreeView::mousePressEvent(event);
}

} // namespace fusion
