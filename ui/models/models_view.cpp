#include "ui/models/models_view.h"

#include "ui/theme/fonts.h"
#include "ui/theme/icons.h"
#include "ui/theme/shapes.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

namespace fusion {
namespace {

constexpr int cellPadding = 6;
constexpr int cellIconSide = 14;

class ModelCellDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyleOptionViewItem backdrop = option;
        initStyleOption(&backdrop, index);
        backdrop.text.clear();
        const QStyle* style = option.widget->style();
        style->drawControl(QStyle::CE_ItemViewItem, &backdrop, painter, option.widget);
        const QRect& whole = option.rect;
        painter->fillRect(QRect(whole.left(), whole.bottom(), whole.width(), 1), tint(Colour::Border, 0.5));

        const auto cell = index.data(ModelsTable::cellRole).value<ModelCell>();
        const QRect room = style->subElementRect(QStyle::SE_ItemViewItemText, &backdrop, option.widget);
        painter->save();
        if (index.column() >= ModelCells::FirstRole)
            paintScore(*painter, whole, cell);
        else
            paintLines(*painter, room.adjusted(index.column() == 0 ? cellPadding : 3, 0, -cellPadding, 0), cell);
        painter->restore();
    }

private:
    /// Gives the room that the icon leaves.
    static QRect paintIcon(QPainter& painter, QRect room, const ModelCell& cell) {
        if (cell.icon.isEmpty())
            return room;
        tintedIcon(cell.icon, cell.colour)
            .paint(&painter, QStyle::alignedRect(Qt::LeftToRight, Qt::AlignLeft | Qt::AlignVCenter,
                                                 {cellIconSide, cellIconSide}, room));
        return room.adjusted(cellIconSide + 4, 0, 0, 0);
    }

    static void paintLines(QPainter& painter, QRect room, const ModelCell& cell) {
        room = paintIcon(painter, room, cell);
        const auto line = [&](const QString& text, TextStyle style, Colour ink, const QRect& rect, int alignment) {
            painter.setFont(fontFor(style));
            painter.setPen(colour(ink));
            painter.drawText(rect, alignment | Qt::TextSingleLine,
                             painter.fontMetrics().elidedText(text, Qt::ElideMiddle, rect.width()));
        };
        if (cell.note.isEmpty())
            return line(cell.text, TextStyle::Body, cell.colour, room, Qt::AlignVCenter);
        const int half = room.height() / 2;
        line(cell.text, TextStyle::Body, cell.colour, room.adjusted(0, 0, 0, -half), Qt::AlignBottom);
        line(cell.note, TextStyle::Small, Colour::Muted, room.adjusted(0, half + 1, 0, 0), Qt::AlignTop);
    }

    static void paintScore(QPainter& painter, const QRect& room, const ModelCell& cell) {
        painter.setFont(fontFor(cell.marked ? TextStyle::SmallStrong : TextStyle::Body));
        const QSize size = painter.fontMetrics().size(0, cell.text) + QSize(cell.marked ? cellIconSide + 4 : 0, 0);
        const QRect words = QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, size, room);
        if (cell.marked)
            drawBox(painter, words.adjusted(-6, -4, 8, 4), tint(cell.colour, 0.16));
        painter.setPen(colour(cell.colour));
        painter.drawText(paintIcon(painter, words, cell), Qt::AlignCenter | Qt::TextDontClip, cell.text);
    }
};

} // namespace

ModelsView::ModelsView(ModelsFilter& filter, QWidget* parent) : QTableView(parent), filter_(filter) {
    setAccessibleName(tr("Models"));
    setModel(&filter);
    setItemDelegate(new ModelCellDelegate(this));
    setFrameShape(NoFrame);
    setShowGrid(false);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setSelectionMode(ExtendedSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(2 * fontMetrics().height() + 12);

    QHeaderView* header = horizontalHeader();
    header->setFont(fontFor(TextStyle::Small));
    header->setHighlightSections(false);
    header->setSectionResizeMode(QHeaderView::Fixed);
    header->setSortIndicator(-1, Qt::AscendingOrder);
    header->setSortIndicatorClearable(true);
    setSortingEnabled(true);

    connect(&filter, &ModelsFilter::modelReset, this, &ModelsView::restoreCurrent);
    connect(&filter, &ModelsFilter::layoutChanged, this, &ModelsView::restoreCurrent);
    connect(&filter, &ModelsFilter::dataChanged, this, &ModelsView::currentCellChanged);
}

void ModelsView::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QTableView::currentChanged(current, previous);
    if (current.isValid())
        currentName_ = filter_.standingAt(current)->model.name;
    emit currentCellChanged();
}

void ModelsView::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
    QTableView::selectionChanged(selected, deselected);
    emit currentCellChanged();
}

std::vector<const ModelStanding*> ModelsView::chosen() const {
    std::vector<const ModelStanding*> standings;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); range.isValid() && row <= range.bottom(); ++row)
            standings.push_back(filter_.standingAt(filter_.index(row, 0)));
    }
    if (standings.empty() && current())
        standings.push_back(current());
    return standings;
}

void ModelsView::restoreCurrent() {
    if (!currentIndex().isValid()) {
        const QModelIndex kept =
            filter_.mapFromSource(static_cast<ModelsTable*>(filter_.sourceModel())->indexOf(currentName_));
        setCurrentIndex(kept.isValid() ? kept : filter_.index(0, 0));
    }
    emit currentCellChanged();
}

/// The name takes what the other columns leave. Below its own least width, two of them give way to the roles,
/// and then the table scrolls sideways.
void ModelsView::resizeEvent(QResizeEvent* event) {
    constexpr std::array<int, ModelCells::FirstRole> leastDigits{22, 11, 12, 9, 9, 11};
    constexpr int scoreDigits = 7;
    const int digit = fontMetrics().horizontalAdvance(u'0');
    int rest = viewport()->width();
    for (int column = 1; column < ModelCells::columnCount; ++column) {
        const int digits = column < ModelCells::FirstRole ? leastDigits.at(column) : scoreDigits;
        showColumn(column);
        setColumnWidth(column, std::max(digits * digit + cellPadding, horizontalHeader()->sectionSizeHint(column)));
        rest -= columnWidth(column);
    }
    for (const int column : {ModelCells::Family, ModelCells::Speed}) {
        if (rest < leastDigits[0] * digit) {
            rest += columnWidth(column);
            hideColumn(column);
        }
    }
    setColumnWidth(ModelCells::Name, std::max(rest, leastDigits[0] * digit));
    QTableView::resizeEvent(event);
}

} // namespace fusion
