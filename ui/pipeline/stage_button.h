#pragma once

#include "ui/pipeline/stage.h"

#include <QAbstractButton>

namespace fusion {

/// One box of the diagram. It is a button, so the keyboard and screen readers reach it.
class StageButton : public QAbstractButton {
    Q_OBJECT

public:
    explicit StageButton(QWidget* parent);

    /// `now` turns the glyph of a running stage.
    void setFace(const StageFace& face, Milliseconds now);
    const StageFace& face() const { return face_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    /// The time gives way first, and then the word, since the glyph says it too.
    QString statusWithin(int width) const;
    void paintFrame(QPainter& painter) const;
    void paintGlyph(QPainter& painter, const QRect& rect) const;

    StageFace face_;
    Milliseconds now_{};
};

} // namespace fusion
