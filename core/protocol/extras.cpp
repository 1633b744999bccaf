#include "core/protocol/extras.h"

#include <algorithm>

namespace fusion {

json::object merged(json::object object, const json::object& fields) {
    for (const auto& field : fields) {
        json::value* own = object.if_contains(field.key());
        if (!own)
            object.insert(field);
        else if (own->is_object() && field.value().is_object())
            *own = merged(std::move(own->get_object()), field.value().get_object());
    }
    return object;
}

json::object restored(json::object object, const Extras& extras, Protocol protocol) {
    if (extras.protocol != protocol)
        return object;
    return merged(std::move(object), extras.fields);
}

void applyMergePatch(json::object& object, const json::object& patch) {
    for (const auto& [key, value] : patch) {
        json::value& own = object[key];
        const bool goesDeeper = value.is_object() && !value.get_object().empty();
        if (goesDeeper)
            applyMergePatch(own.is_object() ? own.get_object() : own.emplace_object(), value.get_object());
        else if (!value.is_object() || !own.is_object())
            own = value;
        if (own.is_null() || (goesDeeper && own.get_object().empty()))
            object.stable_erase(key);
    }
}

json::object without(const json::value& object, std::initializer_list<std::string_view> keys) {
    json::object rest;
    if (!object.is_object())
        return rest;
    for (const auto& field : object.get_object()) {
        if (!field.value().is_null() && !std::ranges::contains(keys, std::string_view(field.key())))
            rest.insert(field);
    }
    return rest;
}

const json::value& fieldIn(const json::object& object, std::string_view key) {
    static const json::value null;
    const json::value* found = object.if_contains(key);
    return found ? *found : null;
}

const json::value& extra(const Extras& extras, std::string_view key) {
    return fieldIn(extras.fields, key);
}

std::string_view extraText(const Extras& extras, std::string_view key) {
    const json::string* found = extra(extras, key).if_string();
    return found ? std::string_view(*found) : std::string_view();
}

} // namespace fusion
