#include "core/fusion/turn/marker_table.h"

#include "core/text/strings.h"
#include "core/text/text.h"

namespace fusion {

const json::value& markerTable() {
    static const json::value table = parseJson(resourceText("client_markers.json")).value();
    return table;
}

QString markedStart(std::string_view text) {
    return toQString(firstBytes(trimmed(text), markedBytes));
}

QRegularExpression anyStartOf(std::string_view list) {
    QStringList patterns;
    for (const json::value& pattern : arrayAt(markerTable(), list))
        patterns << toQString(pattern.as_string());
    return QRegularExpression("\\A(?:" + patterns.join('|') + ')');
}

QRegularExpressionMatch matchMarker(const QRegularExpression& pattern, const QString& text) {
    // Checking that the text is valid UTF-16 would take longer than most matches.
    return pattern.match(text, 0, QRegularExpression::NormalMatch,
                         QRegularExpression::DontCheckSubjectStringMatchOption);
}

QRegularExpressionMatch matchMarker(std::string_view pattern, const QString& text) {
    thread_local std::unordered_map<const char*, QRegularExpression> compiled;
    const auto [entry, isNew] = compiled.try_emplace(pattern.data());
    if (isNew)
        entry->second.setPattern(toQString(pattern));
    return matchMarker(entry->second, text);
}

std::string_view headerValue(const Headers& headers, std::string_view name) {
    const auto found = headers.find(name);
    return found == headers.end() ? std::string_view() : found->second;
}

} // namespace fusion
