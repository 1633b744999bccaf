#pragma once

#include "core/chat/request.h"

// Estimates with no tokenizer: a token for four bytes of ASCII, and one for each other character.
namespace fusion {

constexpr std::int64_t quartersPerToken = 4;

constexpr unsigned quarterTokens(char byte) {
    const auto value = static_cast<unsigned char>(byte);
    return (value < 0x80U ? 1U : 0U) + (value >= 0xC0U ? 4U : 0U);
}

std::int64_t estimateTokens(std::string_view text);
std::int64_t estimateTokens(const std::vector<Part>& parts);
std::int64_t estimateTokens(const Request& request);

/// Whether a string is base64 or a data URL, which no model reads as text.
bool isEncodedData(std::string_view text);

/// What its attached files may add to that on the bill, counted high: a provider reads them in its own way.
std::int64_t attachmentTokens(const Request& request);

/// The longest start or end of the text that is estimated at no more than these tokens.
std::string_view firstTokens(std::string_view text, std::int64_t tokens);
std::string_view lastTokens(std::string_view text, std::int64_t tokens);

/// The text, or its start and its end around a mark of omission, in about these tokens.
std::string shortened(std::string_view text, std::int64_t tokens);

/// The most tokens that any of several texts may keep, so that together they fit the room.
std::int64_t fairShare(std::vector<std::int64_t> sizes, std::int64_t room);

} // namespace fusion
