#include "core/clients/settings_format.h"

#include "core/text/strings.h"

namespace fusion {

const json::value* entryAt(const json::value& settings, const SettingPath& path) {
    const json::value* value = &settings;
    for (const std::string& name : path)
        value = value && value->is_object() ? value->get_object().if_contains(name) : nullptr;
    return value;
}

json::value laidOver(json::value lower, const json::value& upper) {
    if (!lower.is_object() || !upper.is_object())
        return upper;
    for (const auto& [name, value] : upper.get_object()) {
        json::value& place = lower.get_object()[name];
        place = laidOver(std::move(place), value);
    }
    return lower;
}

std::size_t contentStart(std::string_view text) {
    return text.starts_with("\uFEFF") ? 3 : 0;
}

std::string lineBreakOf(std::string_view text) {
    return text.contains("\r\n") ? "\r\n" : "\n";
}

std::size_t lineStart(std::string_view text, std::size_t position) {
    const std::size_t lineBreak = text.substr(0, position).rfind('\n');
    return lineBreak == std::string_view::npos ? contentStart(text) : lineBreak + 1;
}

std::size_t lineEnd(std::string_view text, std::size_t position) {
    return std::min(text.find_first_of("\r\n", position), text.size());
}

std::string indentationAt(std::string_view text, std::size_t position) {
    const std::string_view line = text.substr(lineStart(text, position));
    return std::string(line.substr(0, line.find_first_not_of(" \t")));
}

std::string withoutRange(std::string text, std::size_t begin, std::size_t end) {
    const std::size_t first = lineStart(text, begin);
    const std::size_t last = lineEnd(text, end);
    if (trimmed(text.substr(first, begin - first) + text.substr(end, last - end)).empty()) {
        const bool topLine = first == contentStart(text);
        begin = topLine ? first : first - (text.substr(0, first).ends_with("\r\n") ? 2 : 1);
        end = topLine ? std::min(text.find('\n', last), text.size() - 1) + 1 : last;
    }
    text.erase(begin, end - begin);
    return text;
}

} // namespace fusion
