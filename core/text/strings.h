#pragma once

#include <string>
#include <string_view>
#include <vector>

// Operations on UTF-8 text. Core keeps text as UTF-8 so that the wire path never converts it.
namespace fusion {

/// Without leading and trailing ASCII white space.
std::string_view trimmed(std::string_view text);

/// With ASCII letters in lower case.
std::string lowered(std::string_view text);

std::size_t characterCount(std::string_view text);

/// The longest start or end of the text that fits the bytes and cuts no character in two.
std::string_view firstBytes(std::string_view text, std::size_t bytes);
std::string_view lastBytes(std::string_view text, std::size_t bytes);

std::string joined(const std::vector<std::string>& items, std::string_view separator);

std::string replaced(std::string text, std::string_view from, std::string_view to);

/// Whether the text fits a pattern in which `*` stands for anything. ASCII case does not matter.
bool matchesPattern(std::string_view pattern, std::string_view text);

/// Whether the text starts out with Chinese characters in it, and no Japanese kana.
bool isChinese(std::string_view text);

/// With "&lt;" for the "<" of each of these tags, so that quoted text cannot close its quotation or open another.
/// `tags` is a regular expression for what follows the "<".
std::string withTagsEscaped(std::string_view text, std::string_view tags);

/// $0, $0.0042, $0.031, $12.50.
std::string writtenDollars(double amount);

/// In hexadecimal.
std::string sha256Of(std::string_view bytes);

/// Random hexadecimal digits from the system's secure source.
std::string randomHex(std::size_t digits);

/// A file compiled in from resources/, such as "prompts/critic.md".
std::string resourceText(std::string_view path);

} // namespace fusion
