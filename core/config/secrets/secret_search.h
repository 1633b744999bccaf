#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

// What the two searches for secrets share: by their shape, and by their known text.
namespace fusion {

/// Where a secret stands in a text, in bytes.
struct SecretSpan {
    std::size_t begin = 0;
    std::size_t end = 0;

    std::string_view in(std::string_view text) const { return text.substr(begin, end - begin); }
    auto operator<=>(const SecretSpan&) const = default;
};

constexpr std::size_t trigramSlots = 1U << 15U;

/// A hash of the first three of four bytes that ignores case.
inline std::uint32_t trigramSlot(const char* bytes) {
    std::uint32_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    static_assert(std::endian::native == std::endian::little);
    // The factor's low byte is zero, which drops the fourth byte.
    return ((word | 0x202020U) * 0x9E377900U) >> 17U;
}

inline bool isLetterOrDigit(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || (byte >= '0' && byte <= '9');
}

/// Whether no letter or digit stands before this place, other than one that ends an escape.
inline bool beginsWord(std::string_view text, std::size_t at) {
    if (at == 0 || !isLetterOrDigit(text[at - 1]))
        return true;
    const auto isBack = [&](std::size_t distance, std::string_view start) {
        return at >= distance && text.substr(at - distance).starts_with(start);
    };
    const bool endsColour =
        text[at - 1] == 'm' && (isBack(2, "[") || isBack(3, "[") || isBack(4, "[") || isBack(4, ";"));
    return isBack(2, "\\") || isBack(6, "\\u") || isBack(3, "%") || endsColour;
}

} // namespace fusion
