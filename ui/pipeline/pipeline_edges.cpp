#include "ui/pipeline/pipeline_edges.h"

#include <QPainter>
#include <QPainterPath>

namespace fusion {
namespace {

QPainterPath curveBetween(const QRectF& from, QPointF to) {
    const double middle = (from.right() + to.x()) / 2;
    QPainterPath path({from.right(), from.center().y()});
    path.cubicTo(middle, from.center().y(), middle, to.y(), to.x(), to.y());
    return path;
}

QPen travelledPen(Colour ink) {
    return {tint(ink, 0.75), 1.5};
}

void paintEdge(QPainter& painter, const EdgeEnd& from, const EdgeEnd& to) {
    painter.setPen(from.leadsOn() && to.wasReached()
                       ? travelledPen(from.colour != Colour::Muted ? from.colour : to.colour)
                       : QPen(tint(Colour::Muted, 0.45), 1.2, Qt::DotLine));
    if (from.box.left() == to.box.left())
        painter.drawLine(QLineF(from.box.center().x(), from.box.bottom(), to.box.center().x(), to.box.top()));
    else
        painter.drawPath(curveBetween(from.box, {to.box.left(), to.box.center().y()}));
}

/// The workers' way to the reply, below a judge that was not needed.
void paintBypass(QPainter& painter, const EdgeEnds& workers, const QRectF& judge, const QRectF& reply) {
    constexpr double clearance = 12;
    const double depth = judge.bottom() + clearance;
    for (const EdgeEnd& worker : workers) {
        painter.setPen(travelledPen(worker.colour));
        if (worker.leadsOn())
            painter.drawPath(curveBetween(worker.box, {judge.left(), depth}));
    }
    QPainterPath path({judge.left(), depth});
    path.lineTo(reply.center().x() - clearance, depth);
    path.quadTo(reply.center().x(), depth, reply.center().x(), reply.bottom());
    painter.setPen(travelledPen(Colour::Muted));
    painter.drawPath(path);
}

} // namespace

void paintEdges(QPainter& painter, const std::vector<EdgeEnds>& columns) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    const EdgeEnd& reply = columns.back().front();
    const std::size_t judge = columns.size() - 2;
    const bool bypassed = reply.state == StageState::Done && columns[judge].size() == 1 &&
                          columns[judge].front().state == StageState::Skipped;
    for (std::size_t index = 1; index < (bypassed ? judge : columns.size()); ++index) {
        for (const EdgeEnd& from : columns[index - 1]) {
            for (const EdgeEnd& to : columns[index])
                paintEdge(painter, from, to);
        }
    }
    if (bypassed)
        paintBypass(painter, columns[judge - 1], columns[judge].front().box, reply.box);
}

} // namespace fusion
