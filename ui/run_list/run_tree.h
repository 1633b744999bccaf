#pragma once

#include "ui/run_list/run_list_model.h"

#include <QTreeView>

namespace fusion {

/// Draws a RunListModel: a line for each project and conversation, which a click folds, and a few for each turn.
class RunTree : public QTreeView {
    Q_OBJECT

public:
    explicit RunTree(RunListModel& model, QWidget* parent = nullptr);

protected:
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    void drawGroup(QPainter& painter, const QRect& box, const QModelIndex& index) const;
    void drawTurn(QPainter& painter, const QRect& box, const TurnSummary& turn) const;

    const RunListModel& runs_;
};

} // namespace fusion
