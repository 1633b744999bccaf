#include "core/protocol/fields.h"

#include "core/protocol/extras.h"
#include "core/text/strings.h"

#include <algorithm>

namespace fusion {

Fields::Fields(json::object object, Protocol protocol, std::optional<Error>& fault)
    : object_(std::move(object)), protocol_(protocol), fault_(fault) {}

Fields::Fields(json::object object, const Fields& parent, std::string_view key, std::optional<std::size_t> index)
    : object_(std::move(object)), protocol_(parent.protocol_), fault_(parent.fault_), parent_(&parent), key_(key),
      index_(index) {}

Result<Request> Fields::decode(json::object body, Protocol protocol, void (*read)(Fields&, Request&)) {
    std::optional<Error> fault;
    Fields fields(std::move(body), protocol, fault);
    Request request{.origin = protocol, .model = fields.name("model")};
    request.stream = fields.flag("stream").value_or(false);
    read(fields, request);
    request.extras = {protocol, without(fields.rest().fields, {})};
    if (fault)
        return std::unexpected(std::move(*fault));
    return request;
}

const json::value& Fields::peek(std::string_view key) const {
    return fieldIn(object_, key);
}

bool Fields::is(std::string_view key, std::string_view text) const {
    const json::string* found = peek(key).if_string();
    return found && std::string_view(*found) == text;
}

void Fields::require(std::string_view key) {
    if (!has(key))
        fail(key, Text::tr("%1 is required."));
}

json::value Fields::take(std::string_view key) {
    const auto found = object_.find(key);
    if (found == object_.end())
        return nullptr;
    json::value value = std::move(found->value());
    object_.stable_erase(found);
    return value;
}

std::string Fields::text(std::string_view key) {
    const json::value value = take(key);
    if (const json::string* text = value.if_string())
        return {text->data(), text->size()};
    if (!value.is_null())
        fail(key, Text::tr("%1 must be a string."));
    return {};
}

std::string Fields::name(std::string_view key) {
    require(key);
    std::string name = text(key);
    if (name.empty())
        fail(key, Text::tr("%1 must not be empty."));
    return name;
}

std::vector<std::string> Fields::texts(std::string_view key) {
    json::value value = take(key);
    if (value.is_null())
        return {};
    json::array items;
    if (value.is_array())
        items = std::move(value.get_array());
    else
        items.push_back(std::move(value));
    std::vector<std::string> texts;
    for (const json::value& item : items) {
        if (!item.is_string())
            fail(key, Text::tr("%1 must be a string or a list of strings."));
        else if (!item.get_string().empty())
            texts.emplace_back(item.get_string());
    }
    return texts;
}

std::optional<double> Fields::number(std::string_view key, double highest) {
    const json::value value = take(key);
    const auto number = value.try_to_number<double>();
    if (number && *number >= 0 && *number <= highest)
        return *number;
    if (!value.is_null())
        record(Text::tr("%1 must be a number from 0 to %2.").arg(path(key), highest), path(key));
    return std::nullopt;
}

std::optional<std::int64_t> Fields::count(std::string_view key, int least) {
    const json::value value = take(key);
    const auto number = value.try_to_number<std::int32_t>();
    if (number && *number >= least)
        return *number;
    if (!value.is_null())
        record(Text::tr("%1 must be a whole number from %2 to 2147483647.").arg(path(key), least), path(key));
    return std::nullopt;
}

std::optional<bool> Fields::flag(std::string_view key) {
    const json::value value = take(key);
    if (value.is_bool())
        return value.get_bool();
    if (!value.is_null())
        fail(key, Text::tr("%1 must be true or false."));
    return std::nullopt;
}

json::value Fields::object(std::string_view key) {
    json::value value = take(key);
    if (value.is_object() || value.is_null())
        return value;
    fail(key, Text::tr("%1 must be an object."));
    return nullptr;
}

std::size_t Fields::choice(std::string_view key, std::initializer_list<std::string_view> choices) {
    const json::value value = take(key);
    const auto* found =
        value.is_string() ? std::ranges::find(choices, std::string_view(value.get_string())) : choices.end();
    if (found != choices.end())
        return found - choices.begin();
    const std::vector<std::string> names(choices.begin(), choices.end());
    record(Text::tr("%1 must be one of: %2.").arg(path(key), joined(names, ", ")), path(key));
    return 0;
}

void Fields::within(std::string_view key, const Reader& read) {
    json::value value = object(key);
    if (value.is_null())
        return;
    Fields inner(std::move(value.get_object()), *this, key, std::nullopt);
    read(inner);
    if (!inner.object_.empty())
        object_[key] = std::move(inner.object_);
}

void Fields::each(std::string_view key, const Reader& read) {
    json::value value = take(key);
    if (value.is_null())
        return;
    if (!value.is_array())
        return fail(key, Text::tr("%1 must be a list."));
    json::array& items = value.get_array();
    for (std::size_t index = 0; index < items.size() && !fault_; ++index) {
        json::object* item = items[index].if_object();
        Fields inner(item ? std::move(*item) : json::object(), *this, key, index);
        if (item)
            read(inner);
        else
            inner.fail({}, Text::tr("%1 must be an object."));
    }
}

std::vector<Part> Fields::content(std::string_view key, const std::function<Part(Fields&)>& readPart) {
    std::vector<Part> parts;
    if (peek(key).is_string())
        parts.push_back({.content = TextPart{text(key)}});
    else if (has(key) && !peek(key).is_array())
        fail(key, Text::tr("%1 must be a string or a list of content parts."));
    else
        each(key, [&](Fields& part) { parts.push_back(readPart(part)); });
    return parts;
}

void Fields::fail(std::string_view key, const Text& sentence) {
    record(sentence.arg(path(key)), path(key));
}

Extras Fields::rest() {
    return {protocol_, std::exchange(object_, {})};
}

std::string Fields::path(std::string_view key) const {
    std::string own = parent_ ? parent_->path(key_) : std::string();
    if (index_)
        own += '[' + std::to_string(*index_) + ']';
    return own.append(own.empty() || key.empty() ? "" : ".").append(key);
}

void Fields::record(std::string message, std::string field) {
    if (!fault_)
        fault_ = invalidRequest(std::move(message), std::move(field));
}

} // namespace fusion
