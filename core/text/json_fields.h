#pragma once

#include "core/text/enum_names.h"
#include "core/text/json_writer.h"

#include <chrono>
#include <type_traits>

// Turns our own structs into JSON and back from one list of their fields. A struct opts in with
//     void jsonFields(const Seat*, auto field) { field("model", &Seat::model); }
// in its namespace. A member that is missing or of another type reads as its default.
namespace fusion {

template <typename Value>
concept OptionalValue = requires(Value value) { value.emplace(), value.has_value(); };
template <typename Value>
concept DurationValue = requires { typename Value::period; };
template <typename Value>
concept JsonValue = std::is_same_v<Value, json::value> || std::is_same_v<Value, json::object>;

template <typename Value>
json::value toJson(const Value& value) {
    if constexpr (JsonValue<Value> || std::is_arithmetic_v<Value>) {
        return json::value(value);
    } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
        return json::value(std::string_view(value));
    } else if constexpr (std::is_enum_v<Value>) {
        return json::value(nameOf(value));
    } else if constexpr (OptionalValue<Value>) {
        return value ? toJson(*value) : json::value();
    } else if constexpr (DurationValue<Value>) {
        return json::value(value.count());
    } else if constexpr (requires { typename Value::mapped_type; }) {
        json::object object;
        for (const auto& [key, item] : value)
            object.emplace(toJson(key).as_string(), toJson(item));
        return object;
    } else if constexpr (std::ranges::range<Value>) {
        json::array array;
        array.reserve(value.size());
        for (const auto& item : value)
            array.push_back(toJson(item));
        return array;
    } else {
        json::object object;
        jsonFields(&value, [&](std::string_view key, auto field) { object.emplace(key, toJson(value.*field)); });
        return object;
    }
}

/// Writes what toJson() would give.
template <typename Value>
void writeValue(JsonWriter& out, const Value& value) {
    if constexpr (std::is_convertible_v<Value, std::string_view>) {
        out.text(value);
    } else if constexpr (std::is_enum_v<Value>) {
        out.text(nameOf(value));
    } else if constexpr (OptionalValue<Value>) {
        value ? writeValue(out, *value) : out.value(nullptr);
    } else if constexpr (JsonValue<Value> || std::is_arithmetic_v<Value> || DurationValue<Value>) {
        out.value(toJson(value));
    } else if constexpr (requires { typename Value::mapped_type; }) {
        out.object([&] {
            for (const auto& [key, item] : value)
                writeValue(out.key(key), item);
        });
    } else if constexpr (std::ranges::range<Value>) {
        out.array([&] {
            for (const auto& item : value)
                writeValue(out, item);
        });
    } else {
        out.object([&] {
            jsonFields(&value, [&](std::string_view key, auto field) { writeValue(out.key(key), value.*field); });
        });
    }
}

std::string jsonText(const auto& value) {
    constexpr std::size_t likelyBytes = 512;
    JsonWriter out(JsonWriter::Layout::Compact, likelyBytes);
    writeValue(out, value);
    return std::move(out).finish();
}

template <typename Value>
Value fromJson(const json::value& source) {
    if constexpr (JsonValue<Value> || std::is_arithmetic_v<Value> || std::is_same_v<Value, std::string>) {
        auto converted = json::try_value_to<Value>(source);
        return converted ? std::move(*converted) : Value();
    } else if constexpr (std::is_enum_v<Value>) {
        return fromName<Value>(fromJson<std::string>(source)).value_or(Value{});
    } else if constexpr (OptionalValue<Value>) {
        return source.is_null() ? Value() : Value(fromJson<typename Value::value_type>(source));
    } else if constexpr (DurationValue<Value>) {
        return Value(fromJson<typename Value::rep>(source));
    } else if constexpr (requires { typename Value::mapped_type; }) {
        Value map;
        for (const auto& [name, item] : fromJson<json::object>(source))
            map.emplace(name, fromJson<typename Value::mapped_type>(item));
        return map;
    } else if constexpr (std::ranges::range<Value>) {
        Value items;
        if (const json::array* array = source.if_array()) {
            for (const json::value& item : *array)
                items.push_back(fromJson<typename Value::value_type>(item));
        }
        return items;
    } else {
        Value value;
        jsonFields(&value, [&]<typename Field>(std::string_view key, Field Value::* field) {
            value.*field = fromJson<Field>(member(source, key));
        });
        return value;
    }
}

} // namespace fusion
