#pragma once

#include <QFont>

namespace fusion {

enum class TextStyle { Body, Strong, Small, SmallStrong, Heading, Title, Code };

/// Derived from the application's font, so that it follows the user's size.
QFont fontFor(TextStyle style);

/// Where the system has no font for Chinese, adds the one that a package has beside the program.
void addBundledChineseFont();

} // namespace fusion
