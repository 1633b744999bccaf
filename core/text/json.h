#pragma once

#include <boost/json.hpp>

#include <cstdint>
#include <expected>
#include <optional>
#include <string>
#include <string_view>

namespace fusion {

namespace json = boost::json;

/// Parses JSON nested at most 256 deep. Half a surrogate pair, which JavaScript clients send when they
/// cut a string inside an emoji, becomes U+FFFD. The error says what is wrong.
std::expected<json::value, std::string> parseJson(std::string_view text, json::storage_ptr memory = {});

/// Compact, or indented for files. Keys keep their order, and 0.7 is written as 0.7.
std::string writeJson(const json::value& value);
std::string writeIndentedJson(const json::value& value);

// Lenient reading, for JSON whose shape is not ours to enforce: a member that is missing or of
// another type reads as null or empty.
const json::value& member(const json::value& object, std::string_view key);
std::string_view stringAt(const json::value& object, std::string_view key);
const json::array& arrayAt(const json::value& object, std::string_view key);
std::optional<double> numberAt(const json::value& object, std::string_view key);
std::optional<std::int64_t> integerAt(const json::value& object, std::string_view key);
std::optional<bool> boolAt(const json::value& object, std::string_view key);

} // namespace fusion
