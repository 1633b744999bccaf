#pragma once

#include <QRegularExpression>

#include <optional>
#include <string_view>

// The words by which answers are found and compared. They are data: resources/final_answers.json.
namespace fusion {

/// A pattern for any entry of a list, put in place of the %1 in `frame`. Case does not matter to it.
QRegularExpression answerPattern(std::string_view list, const QString& frame = "%1");

/// The spelling that stands for this one in a table of equivalents.
std::optional<QString> usualSpelling(std::string_view table, const QString& word);

/// Whether a text starts with a refusal, or is words that only stand in for an answer.
bool isNonAnswer(const QString& text);

/// Whether a text takes back what came before it.
bool retracts(const QString& text);

} // namespace fusion
