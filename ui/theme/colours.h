#pragma once

#include "core/config/panels.h"

#include <QColor>
#include <QPalette>

namespace fusion {

/// What a colour is for. Nothing in ui/ names a colour any other way.
enum class Colour {
    Window,  ///< Behind the cards.
    Surface, ///< Cards, fields and lists.
    Sunken,  ///< Code blocks and empty tracks, on a surface.
    Border,
    Text,
    Muted,
    Accent,
    Architect,
    Implementer,
    Critic,
    Judge,
    Ok,
    Warn,
    Error,
};

/// In the current theme. Ask while painting rather than keeping the value, since the theme can change.
QColor colour(Colour role);
/// The colour thinned to an opacity from 0 to 1, as a background for text in that colour.
QColor tint(Colour role, double opacity = 0.12);
/// Each role keeps one colour everywhere.
Colour colourOf(Role role);

bool isDarkTheme();
QPalette themePalette(bool dark);

} // namespace fusion
