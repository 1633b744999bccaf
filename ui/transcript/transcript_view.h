#pragma once

#include "ui/transcript/line_delegate.h"

#include <QTimer>

namespace fusion {

class FoldOut;
class GatewayLink;

/// A turn, line by line. Only the lines in sight that are folded out have their runs read, one at a time.
class TranscriptView : public QTreeWidget {
    Q_OBJECT

public:
    explicit TranscriptView(GatewayLink& link, QWidget* parent = nullptr);

    /// Starts afresh. The transcript of a live turn keeps its end in sight.
    void restart(std::string project, TranscriptPart part, bool live);
    /// Takes the turn's lines as they are now. Those that were there stay as the user left them.
    void setLines(const std::vector<TranscriptLine>& lines);

signals:
    /// The user has moved to a line of this run.
    void runChosen(const std::string& runId);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override { mousePressEvent(event); }
    void paintEvent(QPaintEvent* event) override;
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    TranscriptRow* rowAt(int row) const { return static_cast<TranscriptRow*>(topLevelItem(row)); }
    void updateRow(TranscriptRow& row, const TranscriptLine& line);
    void foldAsWanted(TranscriptRow& row);
    void fillNextInSight();
    void fill(TranscriptRow& row);

    GatewayLink& link_;
    std::string project_;
    TranscriptPart part_ = TranscriptPart::Whole;
    QTimer filler_;
    bool following_ = false;
    bool arranging_ = false;
};

} // namespace fusion
