#pragma once

#include "ui/theme/colours.h"

#include <QIcon>

namespace fusion {

/// resources/icons/NAME.svg in a colour role. It follows the theme and is sharp at any scale.
QIcon tintedIcon(const QString& name, Colour role = Colour::Muted);

/// resources/icons/NAME.svg in its own colours.
QIcon colouredIcon(const QString& name);

/// Its shape alone, which the menu bar of macOS paints in its own colour. The mark's dark plate and white are holes.
QIcon templateIcon(const QString& name);

/// The application's own mark.
QIcon logoIcon();

} // namespace fusion
