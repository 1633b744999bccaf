#pragma once

#include "core/text/enum_names.h"
#include "core/text/json.h"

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
