#pragma once

class QWidget;

namespace fusion {

class Preferences;

/// Gives the window's splitters and its pipeline the shape that the user left them in, and keeps each change.
void rememberLayout(QWidget& window, Preferences& preferences);

} // namespace fusion
