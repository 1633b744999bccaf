#pragma once

#include "ui/transcript/turn_transcript.h"

#include <QStyledItemDelegate>
#include <QTreeWidget>

namespace fusion {

/// A line's row. Its one child holds the FoldOut, once that has been in sight.
class TranscriptRow : public QTreeWidgetItem {
public:
    explicit TranscriptRow(TranscriptLine line);

    QVariant data(int column, int role) const override;

    TranscriptLine line;
    bool userChose = false; ///< Whether it is folded.
};

/// Draws the rows of a tree of TranscriptRows.
class LineDelegate : public QStyledItemDelegate {
public:
    explicit LineDelegate(QTreeWidget& tree) : QStyledItemDelegate(&tree), tree_(tree) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    const QTreeWidget& tree_;
};

} // namespace fusion
