#pragma once

#include <QOperatingSystemVersion>

namespace fusion {

/// For a choice between two ways that both compile everywhere, so that both can be tested everywhere.
inline constexpr bool onMacOs = QOperatingSystemVersion::currentType() == QOperatingSystemVersion::MacOS;
inline constexpr bool onWindows = QOperatingSystemVersion::currentType() == QOperatingSystemVersion::Windows;

} // namespace fusion
