#pragma once

#include "core/runs/run_event.h"
#include "ui/theme/colours.h"

#include <QRectF>

class QPainter;

namespace fusion {

/// A box of the diagram, as far as its lines care.
struct EdgeEnd {
    QRectF box;
    StageState state = StageState::Waiting;
    Colour colour = Colour::Muted;

    bool wasReached() const { return state != StageState::Waiting && state != StageState::Skipped; }
    bool leadsOn() const { return wasReached() && state != StageState::Failed; }
};
using EdgeEnds = std::vector<EdgeEnd>;

/// Joins each column to the next: solid where the request has gone, and dotted elsewhere.
void paintEdges(QPainter& painter, const std::vector<EdgeEnds>& columns);

} // namespace fusion
