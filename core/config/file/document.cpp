#include "core/config/file/document.h"

#include <charconv>
#include <ranges>
#include <span>

namespace fusion {
namespace {

std::size_t itemNumber(std::string_view step) {
    std::size_t number = std::string_view::npos;
    std::from_chars(step.data(), step.data() + step.size(), number);
    return number;
}

void setBelow(json::value& parent, std::span<const std::string> path, json::value value) {
    if (path.empty()) {
        parent = std::move(value);
    } else if (json::array* items = parent.if_array(); items && itemNumber(path.front()) < items->size()) {
        setBelow((*items)[itemNumber(path.front())], path.subspan(1), std::move(value));
    } else {
        json::object& section = parent.is_object() ? parent.get_object() : parent.emplace_object();
        json::value& child = section[path.front()];
        setBelow(child, path.subspan(1), std::move(value));
        if (child.is_null() || (path.size() > 1 && child.is_object() && child.get_object().empty()))
            section.stable_erase(path.front());
    }
}

} // namespace

SettingPath pathOf(std::string_view key, SettingPath parent) {
    for (const auto step : std::views::split(key, '.'))
        parent.emplace_back(step.begin(), step.end());
    return parent;
}

std::string keyOf(const SettingPath& path) {
    std::string key;
    for (const std::string& step : path) {
        if (key == "providers")
            key += '[' + step + ']';
        else
            key += key.empty() ? step : '.' + step;
    }
    return key;
}

const json::value& valueAt(const json::value& document, const SettingPath& path) {
    const json::value* value = &document;
    for (const std::string& step : path) {
        const json::array* items = value->if_array();
        value = items && itemNumber(step) < items->size() ? &(*items)[itemNumber(step)] : &member(*value, step);
    }
    return *value;
}

void setValue(json::value& document, const SettingPath& path, json::value value) {
    setBelow(document, path, std::move(value));
}

std::string scalarText(const json::value& value) {
    if (value.is_string())
        return std::string(value.get_string());
    return value.is_number() || value.is_bool() ? writeJson(value) : std::string();
}

bool identical(const json::value& left, const json::value& right) {
    return writeJson(left) == writeJson(right);
}

std::expected<json::value, SettingPath> mergeDocuments(const json::value& base, const json::value& ours,
                                                       const json::value& theirs) {
    if (identical(ours, base) || identical(ours, theirs))
        return theirs;
    if (identical(theirs, base))
        return ours;
    const auto isSection = [](const json::value* value) { return value->is_object() || value->is_null(); };
    if (!std::ranges::all_of(std::array{&base, &ours, &theirs}, isSection))
        return std::unexpected(SettingPath());

    json::value merged = theirs;
    for (const json::value* side : {&base, &ours}) {
        if (side->is_null())
            continue;
        for (const auto& entry : side->get_object()) {
            const std::string key(entry.key());
            auto value = mergeDocuments(member(base, key), member(ours, key), member(theirs, key));
            if (!value) {
                value.error().insert(value.error().begin(), key);
                return value;
            }
            if (!identical(*value, member(theirs, key)))
                setValue(merged, {key}, std::move(*value));
        }
    }
    return merged;
}

} // namespace fusion
