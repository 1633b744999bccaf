#pragma once

#include "ui/usage/usage_groups.h"

class QPainter;

namespace fusion {

/// Whether the group's true value is open, since some of its calls count at the assumed price.
bool hasUnknownPart(const UsageGroup& group, UsageMeasure measure);
void drawUnknownMark(QPainter& painter, const QRectF& rect);

/// Paints the group's bar from the bottom or the left of a track that stands for `top`. The mark of an unknown
/// part follows it, and may reach past the track by unknownMarkLength.
void drawStackedBar(QPainter& painter, const QRectF& track, Qt::Orientation direction, const UsageGroup& group,
                    UsageMeasure measure, double top);
constexpr int unknownMarkLength = 12;

} // namespace fusion
