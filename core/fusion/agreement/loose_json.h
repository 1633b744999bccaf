#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fusion {

/// JSON as a model wrote it. A number stays text, so that none of its digits is lost.
struct LooseValue {
    enum class Kind { Word, String, Array, Object };

    Kind kind = Kind::Word;
    std::string name; ///< Its key, in an object.
    std::string text; ///< Of a string, or of a word such as a number or `true`.
    std::vector<LooseValue> items;
    bool cutOff = false; ///< The text ended inside it.
};

struct LooseReading {
    std::optional<LooseValue> value;
    std::size_t length = 0; ///< How far it read, even if in vain.
};

/// Reads the value that a text starts with. It forgives raw line breaks, unescaped and single quotes, bare keys,
/// commas too many or too few, and an early end.
LooseReading readLooseJson(std::string_view text);

} // namespace fusion
