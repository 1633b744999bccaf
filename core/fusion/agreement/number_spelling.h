#pragma once

#include <QString>

#include <optional>

namespace fusion {

/// One spelling for each value of a decimal or a fraction. It is exact, so long numbers that differ in their last
/// digit stay apart. Nothing for other text, nor for digits with a leading zero, which are a code.
std::optional<QString> plainNumber(const QString& text);

/// Of a plain spelling.
double valueOfNumber(const QString& plain);

/// The same spelling for a number with its unit or currency, which stays part of it. A dollar sign does not.
std::optional<QString> plainQuantity(const QString& text);

} // namespace fusion
