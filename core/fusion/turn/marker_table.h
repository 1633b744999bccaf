#pragma once

#include "core/chat/request.h"

#include <QRegularExpression>

// Reads resources/client_markers.json, and matches its patterns.
namespace fusion {

const json::value& markerTable();

/// Patterns look no further than this into a text, so that a long one costs no more.
constexpr std::size_t markedBytes = 400;
QString markedStart(std::string_view text);

/// Matches a text that starts with any pattern of the table's list.
QRegularExpression anyStartOf(std::string_view list);
/// The text must be valid, as all is that was read from UTF-8.
QRegularExpressionMatch matchMarker(const QRegularExpression& pattern, const QString& text);
/// The pattern must be a string of the table, since its address is the key to its compiled form.
QRegularExpressionMatch matchMarker(std::string_view pattern, const QString& text);

/// Empty if the header is missing.
std::string_view headerValue(const Headers& headers, std::string_view name);

} // namespace fusion
