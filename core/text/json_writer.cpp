// Boost.JSON has no indented form and writes 0.7 as 7E-1. After a string's first line break it also goes byte by
// byte, which made writing a large request cost as much as parsing it.
#include "core/text/json_writer.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>
#include <format>
#include <utility>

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

std::string written(const json::value& value, JsonWriter::Layout layout) {
    JsonWriter writer(layout, likelyBytes(value));
    writer.value(value);
    return std::move(writer).finish();
}

} // namespace

JsonWriter::JsonWriter(Layout layout, std::size_t likelyBytes) : indented_(layout == Layout::Indented) {
    room(likelyBytes);
}

char* JsonWriter::room(std::size_t bytes) {
    if (bytes > out_.size() - size_) [[unlikely]] {
        out_.resize(size_);
        const std::size_t length = std::max(size_ + bytes, 2 * size_);
        out_.resize_and_overwrite(length, [length](char*, std::size_t) { return length; });
    }
    return out_.data() + size_;
}

void JsonWriter::append(std::string_view bytes) {
    std::ranges::copy(bytes, room(bytes.size()));
    size_ += bytes.size();
}

void JsonWriter::breakLine() {
    if (!indented_)
        return;
    append("\n");
    std::fill_n(room(2 * depth_), 2 * depth_, ' ');
    size_ += 2 * depth_;
}

void JsonWriter::separate() {
    if (std::exchange(afterKey_, false) || depth_ == 0)
        return;
    if (!std::exchange(first_, false))
        append(",");
    breakLine();
}

void JsonWriter::open(char bracket) {
    separate();
    append({&bracket, 1});
    ++depth_;
    first_ = true;
}

void JsonWriter::close(char bracket) {
    --depth_;
    if (!std::exchange(first_, false))
        breakLine();
    append({&bracket, 1});
}

JsonWriter& JsonWriter::key(std::string_view name) {
    text(name);
    append(":");
    if (indented_)
        append(" ");
    afterKey_ = true;
    return *this;
}

void JsonWriter::text(std::string_view text) {
    constexpr std::size_t longestPiece = 1024;
    separate();
    append("\"");
    for (std::size_t start = 0; start < text.size(); start += longestPiece) {
        const std::string_view piece = text.substr(start, longestPiece);
        const char* end = writeEscaped(piece, room(piece.size() * longestEscape));
        size_ = end - out_.data();
    }
    append("\"");
}

void JsonWriter::number(auto number) {
    constexpr std::size_t longestNumber = 32;
    char* start = room(longestNumber);
    const std::string_view digits(start, std::to_chars(start, start + longestNumber, number).ptr);
    size_ += digits.size();
    if (std::is_floating_point_v<decltype(number)> && digits.find_first_of(".e") == std::string_view::npos)
        append(".0");
}

void JsonWriter::value(const json::value& value) {
    if (const json::string* string = value.if_string())
        return text(*string);
    if (const json::object* members = value.if_object()) {
        return object([&] {
            for (const json::key_value_pair& pair : *members)
                key(pair.key()).value(pair.value());
        });
    }
    if (const json::array* items = value.if_array()) {
        return array([&] {
            for (const json::value& item : *items)
                this->value(item);
        });
    }
    separate();
    if (value.is_int64())
        number(value.get_int64());
    else if (value.is_uint64())
        number(value.get_uint64());
    else if (value.is_double() && std::isfinite(value.get_double()))
        number(value.get_double());
    else if (value.is_bool())
        append(value.get_bool() ? "true" : "false");
    else if (value.is_null())
        append("null");
    else
        append(json::serialize(value));
}

std::string JsonWriter::finish() && {
    if (indented_)
        append("\n");
    out_.resize(size_);
    return std::move(out_);
}

std::string writeJson(const json::value& value) {
    return written(value, JsonWriter::Layout::Compact);
}

std::string writeIndentedJson(const json::value& value) {
    return written(value, JsonWriter::Layout::Indented);
}

} // namespace fusion
