#pragma once

#include <QString>

#include <optional>

namespace fusion {

/// The short answer that a text boxes or labels outside its fenced code, in its plain spelling. Several different
/// ones all count, in their order, unless the last alone is called final. Nothing if the text then takes it back.
std::optional<QString> statedAnswerIn(const QString& text);

/// What the last \boxed{} outside fenced code holds, as it is written.
std::optional<QString> lastBoxIn(const QString& text);

} // namespace fusion
