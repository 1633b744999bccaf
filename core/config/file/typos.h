#pragma once

#include <QString>

#include <optional>
#include <string>

namespace fusion {

struct Typo {
    int line = 0; ///< Counted from 0.
    std::string cause;
};

/// The first typo that YAML would misread, or blame on another line, such as a tab or a full-width colon.
std::optional<Typo> findTypo(const QString& text);

} // namespace fusion
