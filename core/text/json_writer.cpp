// Boost.JSON has no indented form and writes 0.7 as 7E-1. After a string's first line break it also goes byte by
// byte, which made writing a large request cost as much as parsing it.
#include "core/text/json.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace fusion {
namespace {

bool needsEscape(char byte) {
    return static_cast<unsigned char>(byte) < ' ' || byte == '"' || byte == '\\';
}

/// How many bytes at the start need no escape.
std::size_t plainLength(std::string_view text) {
    // The inner loop has a fixed length and no branch, so that the compiler vectorises it.
    constexpr std::size_t block = 16;
    std::size_t length = 0;
    for (; length + block <= text.size(); length += block) {
        unsigned char found = 0;
#pragma GCC unroll 1
        for (std::size_t index = 0; index < block; ++index)
            found |= static_cast<unsigned char>(needsEscape(text[length + index]));
        if (found != 0)
            break;
    }
    while (length < text.size() && !needsEscape(text[length]))
        ++length;
    return length;
}

class JsonWriter {
public:
    explicit JsonWriter(bool indented) : indented_(indented) {}

    std::string written(const json::value& value) && {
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
            const std::string number = std::format("{}", value.get_double());
            out_ += number.find_first_of(".e") == std::string::npos ? number + ".0" : number;
        } else if (value.is_int64()) {
            out_ += std::to_string(value.get_int64());
        } else {
            out_ += json::serialize(value);
        }
    }

    void writeString(std::string_view text) {
        constexpr std::string_view named = "\n\"\\\t\r\b\f";
        constexpr std::string_view names = "n\"\\trbf";
        out_ += '"';
        for (std::size_t plain = plainLength(text); plain < text.size(); plain = plainLength(text)) {
            out_.append(text.data(), plain) += '\\';
            if (const auto* found = std::ranges::find(named, text[plain]); found != named.end())
                out_ += names[found - named.begin()];
            else
                out_ += std::format("u{:04x}", static_cast<int>(text[plain]));
            text.remove_prefix(plain + 1);
        }
        out_.append(text) += '"';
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
