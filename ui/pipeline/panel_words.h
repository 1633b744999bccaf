#pragma once

#include "core/config/panels.h"

#include <QCoreApplication>

namespace fusion {

/// What the window calls a panel, and says of it.
class PanelWords {
    Q_DECLARE_TR_FUNCTIONS(fusion::PanelWords)

public:
    /// A word such as "Vote". The user's own panel goes by its name.
    static QString title(std::string_view route);
    /// One sentence on what happens to a question.
    static QString effect(const PanelSpec& panel);
};

} // namespace fusion
