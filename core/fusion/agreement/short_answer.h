#pragma once

#include <QString>

#include <optional>

// One spelling for all the ways to write a short answer.
namespace fusion {

/// For a JSON string or inline code, where every character may count. Only outer quotes, the form of a number and
/// the spacing between the items of a list do not.
QString plainLiteral(const QString& text);

/// For running text, where Markdown, LaTeX, a full stop and a capital letter do not count either.
/// Nothing if it is too long to be a short answer, or is no answer.
std::optional<QString> plainShortAnswer(const QString& text);

} // namespace fusion
