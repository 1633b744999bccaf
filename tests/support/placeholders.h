#pragma once

#include <QRegularExpression>

#include <string>

namespace fusion {

/// With "@" for each placeholder, whose digits depend on a key.
inline std::string outline(const std::string& masked) {
    static const QRegularExpression placeholder("REDACTED_[0-9a-f]{12}");
    return QString::fromStdString(masked).replace(placeholder, "@").toStdString();
}

/// Put together at run time, so that no scanner takes a test for a leak.
inline std::string dummyToken(std::string start, std::size_t size, std::string_view filler = "Dummy0") {
    for (std::size_t at = 0; at < size; ++at)
        start += filler[at % filler.size()];
    return start;
}

} // namespace fusion
