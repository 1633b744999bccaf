#pragma once

#include "core/time/clock.h"

#include <QDateTime>
#include <QTimeZone>

#include <string>
#include <string_view>

namespace fusion {

inline QDateTime toDateTime(WallTime time, const QTimeZone& zone = QTimeZone::LocalTime) {
    return QDateTime::fromMSecsSinceEpoch(time.time_since_epoch().count(), zone);
}

inline WallTime toWallTime(const QDateTime& time) {
    return WallTime(Milliseconds(time.toMSecsSinceEpoch()));
}

/// As in 2026-03-01T09:30:00.000Z.
inline std::string isoTime(WallTime time) {
    return toDateTime(time, QTimeZone::UTC).toString(Qt::ISODateWithMs).toStdString();
}

inline WallTime fromIsoTime(std::string_view text) {
    return toWallTime(QDateTime::fromString(QString::fromUtf8(text), Qt::ISODateWithMs));
}

} // namespace fusion
