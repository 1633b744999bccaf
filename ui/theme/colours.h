#pragma once

#include "core/runs/decisions.h"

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
    FourthSeat,
    FifthSeat,
    SixthSeat,
    SeventhSeat,
    EighthSeat,
    Ok,
    Warn,
    Error,
};

/// In the current theme. Ask while painting rather than keeping the value, since the theme can change.
QColor colour(Colour role);
/// The colour thinned to an opacity from 0 to 1, as a background for text in that colour.
QColor tint(Colour role, double opacity = 0.12);
/// A built-in role keeps one colour everywhere. Any other seat takes, in its turn, one that is free among these.
Colour colourOf(std::string_view seat, const std::vector<std::string>& among = {});
Colour colourOf(std::string_view seat, const Assignment& among);

bool isDarkTheme();
QPalette themePalette(bool dark);

} // namespace fusion
