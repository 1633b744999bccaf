#include "ui/pipeline/stage_button.h"

#include "ui/theme/icons.h"
#include "ui/theme/shapes.h"
#include "ui/widgets/label.h"

#include <QPainter>

using namespace Qt::StringLiterals;

namespace fusion {

StageButton::StageButton(QWidget* parent) : QAbstractButton(parent) {
    setCheckable(true);
    setFocusPolicy(Qt::TabFocus);
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
}

void StageButton::setFace(const StageFace& face, Milliseconds now) {
    if (face == face_ && face.state != StageState::Running)
        return;
    now_ = now;
    update();
    if (std::exchange(face_, face) == face)
        return;
    QStringList lines{face.status, face.detail, face.tokens};
    lines.removeAll(QString());
    setText(face.title);
    setAccessibleDescription(lines.join(u", "_s));
    setToolTip(plainToolTip(face.title + u'\n' + lines.join(u'\n')));
}

void StageButton::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    paintFrame(painter);
    if (face_.state == StageState::Skipped)
        painter.setOpacity(0.7);

    const int line = fontMetrics().height();
    const bool tall = height() >= 3 * line + 8;
    const int pitch = tall ? line + 2 : line;
    const int rows = tall ? 3 : height() >= 2 * line ? 2 : 1;
    const auto row = [&](int index) {
        return QRect(8, (height() - rows * pitch) / 2 + index * pitch, width() - 16, pitch);
    };
    QRect first = row(0).adjusted(19, 0, 0, 0);
    // A plain tick gives way to the name.
    if (face_.state == StageState::Done && !face_.stance &&
        QFontMetrics(fontFor(TextStyle::Strong)).horizontalAdvance(face_.title) >= first.width())
        first = row(0);
    else
        paintGlyph(painter, QRect(8, row(0).center().y() - 6, 14, 14));
    QRect second = row(1);
    const Colour statusInk = face_.stance.value_or(
        face_.state == StageState::Done ? Colour::Muted : Stages::colourFor(face_.state, face_.colour));
    const bool dim = face_.state == StageState::Skipped || face_.state == StageState::Waiting;
    const Colour titleInk = face_.colour != Colour::Muted ? face_.colour : dim ? Colour::Muted : Colour::Text;
    first.setLeft(first.left() + drawLine(painter, first, face_.title, TextStyle::Strong, titleInk) + 8);

    QRect last = tall ? row(2) : first;
    const bool plainStep = !tall && face_.colour == Colour::Muted && face_.state == StageState::Done;
    const int statusWidth = drawLine(painter, last, statusWithin(plainStep ? 0 : last.width()), TextStyle::Small,
                                     statusInk, tall ? Qt::AlignLeft : Qt::AlignRight);
    if (rows == 1)
        return;
    // The count of tokens gives way to the model's name and to the state.
    const QRect forTokens =
        tall ? last.adjusted(statusWidth + 4, 0, 0, 0) : second.adjusted(second.width() / 2, 0, 0, 0);
    const bool roomy = tall || width() >= 11 * line;
    if (roomy && QFontMetrics(fontFor(TextStyle::Small)).horizontalAdvance(face_.tokens) < forTokens.width()) {
        const int used = drawLine(painter, forTokens, face_.tokens, TextStyle::Small, Colour::Muted, Qt::AlignRight);
        if (!tall)
            second.setRight(second.right() - used - 8);
    }
    // A model's provider gives way to its id.
    QString detail = face_.detail;
    if (!tall || QFontMetrics(fontFor(TextStyle::Small)).horizontalAdvance(detail) > second.width())
        detail = detail.section(u'/', -1);
    drawLine(painter, second, detail, TextStyle::Small, tall ? Colour::Text : Colour::Muted);
}

QString StageButton::statusWithin(int width) const {
    const QFontMetrics metrics(fontFor(TextStyle::Small));
    for (const QString& status : {face_.status, face_.status.section(u" · "_s, 0, 0)}) {
        if (metrics.horizontalAdvance(status) <= width)
            return status;
    }
    return {};
}

void StageButton::paintFrame(QPainter& painter) const {
    const bool active = face_.state == StageState::Running || face_.state == StageState::Retrying;
    const bool marked = active || face_.state == StageState::Failed;
    const Colour ink = Stages::colourFor(face_.state, face_.colour);
    QColor outline = marked ? tint(ink, 0.7) : colour(Colour::Border);
    if (underMouse())
        outline = tint(Colour::Accent, 0.7);
    const bool absent = face_.state == StageState::Skipped;
    drawBox(painter, rect(), marked ? tint(ink, 0.08) : tint(Colour::Sunken, absent ? 0 : 0.6), outline);
    if (isChecked() || hasFocus())
        drawBox(painter, rect(), tint(Colour::Accent, isChecked() ? 0.1 : 0), colour(Colour::Accent));
    if (hasFocus())
        drawBox(painter, rect().adjusted(1, 1, -1, -1), Qt::transparent, colour(Colour::Accent), cornerRadius - 1);
}

void StageButton::paintGlyph(QPainter& painter, const QRect& rect) const {
    painter.save();
    if (face_.state == StageState::Running) {
        const QPointF centre = QRectF(rect).center();
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.translate(centre);
        painter.rotate(static_cast<double>(now_.count() % 1200) * 0.3);
        painter.translate(-centre);
    }
    const bool dissents = face_.stance == Colour::Warn;
    (dissents ? tintedIcon(u"warning"_s, Colour::Warn) : Stages::glyph(face_.state, face_.colour))
        .paint(&painter, rect);
    painter.restore();
}

} // namespace fusion
