#include "ui/usage/measure_tile.h"

#include "ui/theme/fonts.h"
#include "ui/theme/shapes.h"
#include "ui/widgets/figures.h"

#include <QPainter>
#include <QStyleOption>

namespace fusion {
namespace {

constexpr QMargins tilePadding(16, 10, 16, 10);
constexpr int tileLineGap = 2;

int tileLineHeight(TextStyle style) {
    return QFontMetrics(fontFor(style)).height() + tileLineGap;
}

} // namespace

MeasureTile::MeasureTile(UsageMeasure measure, QWidget* parent) : QAbstractButton(parent), measure_(measure) {
    setText(UsageGroups::title(measure));
    setCheckable(true);
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void MeasureTile::setTotals(const UsageTotals& totals) {
    figure_ = UsageGroups::figure(totals, measure_);
    note_ = noteOn(totals);
    warns_ = measure_ == UsageMeasure::Cost && totals.cost.unpricedCalls > 0;
    setAccessibleDescription(figure_ + u'\n' + note_);
    update();
}

QString MeasureTile::noteOn(const UsageTotals& totals) const {
    const QString input = Figures::tokens(totals.usage.input);
    switch (measure_) {
    case UsageMeasure::Calls: return tr("%1 tokens in, %2 out").arg(input, Figures::tokens(totals.usage.output));
    case UsageMeasure::CacheHits:
        return tr("%1 of %2 prompt tokens").arg(Figures::tokens(totals.usage.cachedInput), input);
    case UsageMeasure::Cost: break;
    }
    return totals.cost.unpricedCalls > 0 ? tr("Calls at an assumed price: %L1").arg(totals.cost.unpricedCalls)
                                         : tr("Every call has a price");
}

QSize MeasureTile::sizeHint() const {
    const int height = 2 * tileLineHeight(TextStyle::Small) + tileLineHeight(TextStyle::Title);
    return QSize(16 * fontMetrics().averageCharWidth(), height).grownBy(tilePadding);
}

void MeasureTile::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    QStyleOption state;
    state.initFrom(this);
    drawBox(painter, rect(), colour(Colour::Surface));
    const double wash = isChecked() ? 0.07 : underMouse() ? 0.04 : 0;
    drawBox(painter, rect(), tint(Colour::Accent, wash), colour(isChecked() ? Colour::Accent : Colour::Border));
    if (state.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange))
        drawBox(painter, rect().adjusted(2, 2, -2, -2), Qt::transparent, colour(Colour::Accent), 4);

    QRect room = rect().marginsRemoved(tilePadding);
    const auto line = [&](const QString& words, TextStyle style, Colour ink) {
        painter.setFont(fontFor(style));
        painter.setPen(colour(ink));
        painter.drawText(room, Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(words, Qt::ElideRight, room.width()));
        room.setTop(room.top() + tileLineHeight(style));
    };
    line(text(), TextStyle::SmallStrong, isChecked() ? Colour::Accent : Colour::Muted);
    line(figure_, TextStyle::Title, Colour::Text);
    line(note_, TextStyle::Small, warns_ ? Colour::Warn : Colour::Muted);
}

} // namespace fusion
