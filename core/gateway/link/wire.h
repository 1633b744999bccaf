#pragma once

#include "core/config/strategy_table.h"
#include "core/text/json.h"

#include <QString>

#include <boost/pfr/core.hpp>

#include <chrono>
#include <limits>
#include <memory>
#include <tuple>
#include <variant>

// Values between a window and a gateway of the same version, as JSON. A struct is the array of all its members,
// found by reflection. The lists of jsonFields would not do: they are public formats, and leave members out.
namespace fusion::wire {

template <typename Value, template <typename...> typename Template>
constexpr bool is = false;
template <template <typename...> typename Template, typename... Parts>
constexpr bool is<Template<Parts...>, Template> = true;

json::value pack(const std::string& bytes);
json::value pack(const QByteArray& bytes);
json::value pack(const QString& text);
json::value pack(const json::value& document);
json::value pack(const StrategySpec& strategy);

/// Each gives false for JSON that pack() would not have written for the type.
bool unpack(const json::value& source, std::string& bytes);
bool unpack(const json::value& source, QByteArray& bytes);
bool unpack(const json::value& source, QString& text);
bool unpack(const json::value& source, json::value& document);
bool unpack(const json::value& source, StrategySpec& strategy);

template <typename Value>
json::value pack(const Value& value);
template <typename Value>
bool unpack(const json::value& source, Value& value);

template <typename... Parts>
json::value packAll(const Parts&... parts) {
    json::array array;
    array.reserve(sizeof...(parts));
    (array.push_back(pack(parts)), ...);
    return array;
}

template <typename... Parts>
bool unpackAll(const json::value& source, Parts&... parts) {
    const json::array* array = source.if_array();
    [[maybe_unused]] std::size_t index = 0;
    return array && array->size() == sizeof...(parts) && (unpack((*array)[index++], parts) && ...);
}

/// Makes a value of the given type from the source, and hands it on.
template <typename Value>
bool unpackAs(const json::value& source, const auto& take) {
    std::remove_const_t<Value> value{};
    if (!unpack(source, value))
        return false;
    take(std::move(value));
    return true;
}

template <typename Value>
json::value pack(const Value& value) {
    if constexpr (std::is_arithmetic_v<Value>) {
        return json::value(value);
    } else if constexpr (std::is_enum_v<Value>) {
        return json::value(static_cast<std::int64_t>(value));
    } else if constexpr (std::is_same_v<Value, json::object> || std::is_same_v<Value, json::array>) {
        return pack(json::value(value));
    } else if constexpr (is<Value, std::chrono::duration>) {
        return pack(value.count());
    } else if constexpr (is<Value, std::chrono::time_point>) {
        return pack(value.time_since_epoch());
    } else if constexpr (is<Value, std::optional> || is<Value, std::shared_ptr>) {
        return value ? packAll(*value) : json::value();
    } else if constexpr (is<Value, std::expected>) {
        if (!value)
            return packAll(false, value.error());
        if constexpr (std::is_void_v<typename Value::value_type>)
            return packAll(true, std::tuple());
        else
            return packAll(true, *value);
    } else if constexpr (is<Value, std::variant>) {
        return std::visit([&](const auto& held) { return packAll(value.index(), held); }, value);
    } else if constexpr (requires { std::tuple_size<Value>::value; }) {
        return std::apply([](const auto&... parts) { return packAll(parts...); }, value);
    } else if constexpr (std::ranges::range<Value>) {
        json::array array;
        for (const auto& item : value)
            array.push_back(pack(item));
        return array;
    } else {
        static_assert(std::is_aggregate_v<Value>, "Only plain structs cross the link.");
        return pack(boost::pfr::structure_tie(value));
    }
}

template <typename Value>
bool unpack(const json::value& source, Value& value) {
    const auto assign = [&value](auto made) { value = Value(std::move(made)); };
    if constexpr (std::is_arithmetic_v<Value>) {
        const auto converted = json::try_value_to<Value>(source);
        // JSON writes "not a number" as null.
        value = converted ? *converted : std::numeric_limits<Value>::quiet_NaN();
        return converted.has_value() || (std::is_floating_point_v<Value> && source.is_null());
    } else if constexpr (std::is_enum_v<Value>) {
        bool known = unpackAs<std::int64_t>(source, assign);
        if constexpr (requires { enumNames(value); })
            known = known && static_cast<std::size_t>(value) < enumNames(value).size();
        return known;
    } else if constexpr (std::is_same_v<Value, json::object> || std::is_same_v<Value, json::array>) {
        json::value document;
        const auto converted = json::try_value_to<Value>(unpack(source, document) ? document : nullptr);
        value = converted ? *converted : Value();
        return converted.has_value();
    } else if constexpr (is<Value, std::chrono::duration>) {
        return unpackAs<typename Value::rep>(source, assign);
    } else if constexpr (is<Value, std::chrono::time_point>) {
        return unpackAs<typename Value::duration>(source, assign);
    } else if constexpr (is<Value, std::optional>) {
        value.reset();
        return source.is_null() || unpackAs<std::tuple<typename Value::value_type>>(
                                       source, [&](auto made) { value.emplace(std::get<0>(std::move(made))); });
    } else if constexpr (is<Value, std::shared_ptr>) {
        const auto held = std::make_shared<std::remove_const_t<typename Value::element_type>>();
        value = source.is_null() ? nullptr : held;
        return source.is_null() || unpackAll(source, *held);
    } else if constexpr (is<Value, std::expected> || is<Value, std::variant>) {
        const json::array* pair = source.if_array();
        if (!pair || pair->size() != 2)
            return false;
        if constexpr (is<Value, std::variant>) {
            return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
                return ((pair->front() == Index && unpack(pair->back(), value.template emplace<Index>())) || ...);
            }(std::make_index_sequence<std::variant_size_v<Value>>());
        } else if (pair->front() == false) {
            return unpackAs<typename Value::error_type>(pair->back(),
                                                        [&](auto error) { value = std::unexpected(std::move(error)); });
        } else if constexpr (std::is_void_v<typename Value::value_type>) {
            value.emplace();
            return unpackAll(pair->back());
        } else {
            return unpackAs<typename Value::value_type>(pair->back(), assign);
        }
    } else if constexpr (requires { std::tuple_size<Value>::value; }) {
        return std::apply([&](auto&... parts) { return unpackAll(source, parts...); }, value);
    } else if constexpr (std::ranges::range<Value>) {
        value.clear();
        const auto add = [&](auto made) { value.insert(value.end(), std::move(made)); };
        return source.is_array() && std::ranges::all_of(source.get_array(), [&](const json::value& item) {
                   if constexpr (requires { typename Value::mapped_type; })
                       return unpackAs<std::pair<typename Value::key_type, typename Value::mapped_type>>(item, add);
                   else
                       return unpackAs<typename Value::value_type>(item, add);
               });
    } else {
        auto members = boost::pfr::structure_tie(value);
        return unpack(source, members);
    }
}

} // namespace fusion::wire
