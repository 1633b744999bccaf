// Boost.JSON has no indented form and writes 0.7 as 7E-1. After a string's first line break it also goes byte by
// byte, which made writing a large request cost as much as parsing it.
#include "core/text/json.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>
#include <format>

namespace fusion {
namespace {

constexpr std::size_t blockSize = 32;
constexpr std::size_t longestEscape = std::string_view(R"(\u0000)").size();

bool needsEscape(unsigned char byte) {
    return byte < ' ' || byte == '"' || byte == '\\';
}

/// A bit for each byte of the block that needs an escape. The compiler makes vector instructions of the comparisons.
std::uint32_t escapeMarks(const char* block) {
    static_assert(std::endian::native == std::endian::little);
    std::array<bool, blockSize> flags;
    std::transform(block, block + blockSize, flags.begin(), needsEscape);
    constexpr std::uint64_t lowBitsToTopByte = 0x0102040810204080;
    std::uint32_t marks = 0;
    for (const std::uint64_t eight : std::bit_cast<std::array<std::uint64_t, blockSize / 8>>(flags))
        marks = marks >> 8 | static_cast<std::uint32_t>(eight * lowBitsToTopByte >> 56 << 24);
    return marks;
}

/// For each byte, the letter that follows the backslash in its short escape, or zero.
constexpr auto escapeLetters = [] {
    std::array<char, 256> letters{};
    for (const std::string_view pair : {"\"\"", "\\\\", "\bb", "\ff", "\nn", "\rr", "\tt"})
        letters.at(pair[0]) = pair[1];
    return letters;
}();

char* writeEscape(unsigned char byte, char* out) {
    if (const char letter = escapeLetters[byte])
        return std::ranges::copy(std::array{'\\', letter}, out).out;
    return std::format_to(out, "\\u{:04x}", byte);
}

/// Copies of one size are the quickest, so it reads and writes up to a block more than it keeps.
char* writeBlock(const char* block, char* out) {
    std::size_t start = 0;
    for (std::uint32_t marks = escapeMarks(block); marks != 0; marks &= marks - 1) {
        const std::size_t escaped = std::countr_zero(marks);
        std::memcpy(out, block + start, blockSize);
        out = writeEscape(block[escaped], out + escaped - start);
        start = escaped + 1;
    }
    std::memcpy(out, block + start, blockSize);
    return out + blockSize - start;
}

/// Needs room for the longest escape of every byte, and gives the end of what it wrote.
char* writeEscaped(std::string_view text, char* out) {
    for (; text.size() >= 2 * blockSize; text.remove_prefix(blockSize))
        out = writeBlock(text.data(), out);
    for (const char byte : text) {
        if (needsEscape(byte))
            out = writeEscape(byte, out);
        else
            *out++ = byte;
    }
    return out;
}

/// Enough for nearly any text and code, so that a large request is not moved while it is written.
std::size_t likelyBytes(const json::value& value) {
    constexpr std::size_t besideText = 24;
    std::size_t bytes = besideText;
    if (const json::string* text = value.if_string()) {
        bytes += text->size() + text->size() / 8;
    } else if (const json::object* object = value.if_object()) {
        for (const json::key_value_pair& pair : *object)
            bytes += pair.key().size() + likelyBytes(pair.value());
    } else if (const json::array* array = value.if_array()) {
        for (const json::value& item : *array)
            bytes += likelyBytes(item);
    }
    return bytes;
}

class JsonWriter {
public:
    explicit JsonWriter(bool indented) : indented_(indented) {}

    std::string written(const json::value& value) && {
        out_.reserve(likelyBytes(value));
        write(value, 0);
        return std::move(out_);
    }

private:
    void write(const json::value& value, std::size_t depth) {
        if (const json::string* text = value.if_string()) {
            writeString(*text);
        } else if (const json::object* object = value.if_object()) {
            writeItems('{', '}', *object, depth, [&](const json::key_value_pair& pair) {
                writeString(pair.key());
                out_ += indented_ ? ": " : ":";
                write(pair.value(), depth + 1);
            });
        } else if (const json::array* array = value.if_array()) {
            writeItems('[', ']', *array, depth, [&](const json::value& item) { write(item, depth + 1); });
        } else if (value.is_double() && std::isfinite(value.get_double())) {
            if (writeNumber(value.get_double()).find_first_of(".e") == std::string_view::npos)
                out_ += ".0";
        } else if (value.is_int64()) {
            writeNumber(value.get_int64());
        } else if (value.is_bool()) {
            out_ += value.get_bool() ? "true" : "false";
        } else if (value.is_null()) {
            out_ += "null";
        } else {
            out_ += json::serialize(value);
        }
    }

    /// Gives what it wrote.
    std::string_view writeNumber(auto number) {
        std::array<char, 32> digits;
        const std::size_t start = out_.size();
        out_.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
        return std::string_view(out_).substr(start);
    }

    void writeString(std::string_view text) {
        constexpr std::size_t piece = 1024;
        std::array<char, piece * longestEscape> escaped;
        out_ += '"';
        for (std::size_t start = 0; start < text.size(); start += piece)
            out_.append(escaped.data(), writeEscaped(text.substr(start, piece), escaped.data()) - escaped.data());
        out_ += '"';
    }

    template <typename Items, typename WriteItem>
    void writeItems(char open, char close, const Items& items, std::size_t depth, const WriteItem& writeItem) {
        out_ += open;
        for (const auto& item : items) {
            if (&item != &*items.begin())
                out_ += ',';
            breakLine(depth + 1);
            writeItem(item);
        }
        if (!items.empty())
            breakLine(depth);
        out_ += close;
    }

    void breakLine(std::size_t depth) {
        if (indented_)
            out_.append("\n").append(2 * depth, ' ');
    }

    bool indented_;
    std::string out_;
};

} // namespace

std::string writeJson(const json::value& value) {
    return JsonWriter(false).written(value);
}

std::string writeIndentedJson(const json::value& value) {
    return JsonWriter(true).written(value) + '\n';
}

} // namespace fusion
