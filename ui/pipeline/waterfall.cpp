#include "ui/pipeline/waterfall.h"

#include "ui/pipeline/seat_columns.h"
#include "ui/pipeline/stage.h"
#include "ui/theme/shapes.h"
#include "ui/widgets/figures.h"
#include "ui/widgets/label.h"

#include <QPainter>

#include <ranges>

namespace fusion {
namespace {

constexpr double widestPitch = 7;
constexpr int timelineHeight = 26;

/// A seat that was not needed gives its row to the others.
std::vector<std::string> timedSeats(const Run& run) {
    std::vector<std::string> seats;
    std::ranges::copy_if(seatColumns(run) | std::views::join, std::back_inserter(seats), [&](const std::string& name) {
        return run.seat(name) && run.seat(name)->state != StageState::Skipped;
    });
    return seats;
}

} // namespace

std::vector<WaterfallLane> waterfallLanes(const Run& run, Milliseconds now) {
    std::vector<WaterfallLane> lanes;
    for (int row = 0; const std::string& name : timedSeats(run)) {
        if (const Seat* seat = run.seat(name); seat->startedAt) {
            const Milliseconds end = seat->endedAt.value_or(now);
            lanes.push_back({row, Stages::seatTitle(run, name), colourOf(name, run.assignment), *seat->startedAt,
                             seat->firstTokenAt.value_or(end), end});
        }
        ++row;
    }
    return lanes;
}

Waterfall::Waterfall(QWidget* parent) : QWidget(parent) {
    setAccessibleName(tr("Timeline"));
    setFixedHeight(timelineHeight);
}

void Waterfall::setRun(const Run& run, Milliseconds now) {
    lanes_ = waterfallLanes(run, now);
    rows_ = static_cast<int>(timedSeats(run).size());
    span_ = now;
    QStringList lines{tr("Each bar is pale until the model's first token, and solid while it streams.")};
    for (const WaterfallLane& lane : lanes_) {
        lines << tr("%1: waited %2, wrote for %3")
                     .arg(lane.title, Figures::duration(lane.firstToken - lane.start),
                          Figures::duration(lane.end - lane.firstToken));
    }
    setToolTip(plainToolTip(lines.join(u'\n')));
    setAccessibleDescription(lines.join(u'\n'));
    update();
}

void Waterfall::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    const int caption = drawLine(painter, rect(), accessibleName(), TextStyle::Small, Colour::Muted) + 12;
    drawLine(painter, rect(), Figures::duration(span_), TextStyle::Small, Colour::Muted, Qt::AlignRight);
    // Room for the longest figure, so that the bars keep still as it changes.
    const int figure =
        fontMetrics().horizontalAdvance(Figures::duration(Milliseconds(span_.count() < 59'500 ? 888 : 648'000)));
    const double length = width() - caption - figure - 8;
    const auto x = [&](Milliseconds time) {
        return caption + length * static_cast<double>(time.count()) / std::max(1.0, static_cast<double>(span_.count()));
    };
    const double pitch = std::min(widestPitch, (timelineHeight + 2.0) / std::max(rows_, 1));
    const double thickness = pitch * 5 / 7;
    const double top = (timelineHeight + 2 - rows_ * pitch) / 2;
    const auto bar = [&](int row, double from, double to, const QColor& fill) {
        drawBox(painter, QRectF(from, top + row * pitch, std::max(to - from, 4.0), thickness), fill, Qt::transparent,
                thickness / 2);
    };
    for (int row = 0; row < rows_; ++row)
        bar(row, caption, caption + length, colour(Colour::Sunken));
    for (const WaterfallLane& lane : lanes_) {
        bar(lane.row, x(lane.start), x(lane.end), tint(lane.colour, 0.28));
        if (lane.firstToken < lane.end)
            bar(lane.row, x(lane.firstToken), x(lane.end), colour(lane.colour));
    }
}

} // namespace fusion
