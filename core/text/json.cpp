#include "core/text/json.h"

#include "core/text/text.h"

#include <array>

namespace fusion {
namespace {

constexpr std::size_t maxJsonDepth = 256;

} // namespace

std::expected<json::value, std::string> parseJson(std::string_view text, json::storage_ptr memory) {
    json::parse_options options;
    options.max_depth = maxJsonDepth;
    options.allow_invalid_utf16 = true;
    options.numbers = json::number_precision::precise;
    boost::system::error_code failure;
    std::array<unsigned char, 4096> scratch; // Spares a small document, such as a token's, several allocations.
    json::parser parser({}, options, scratch.data(), scratch.size());
    parser.reset(std::move(memory));
    const std::size_t read = parser.write(text, failure);
    if (failure == json::error::too_deep)
        return std::unexpected(Text::tr("it is nested more than %1 levels deep").arg(maxJsonDepth));
    if (failure)
        return std::unexpected(Text::tr("%1 at byte %2").arg(failure.message(), read));
    return parser.release();
}

const json::value& member(const json::value& object, std::string_view key) {
    static const json::value null;
    const json::value* found = object.is_object() ? object.get_object().if_contains(key) : nullptr;
    return found ? *found : null;
}

std::string_view stringAt(const json::value& object, std::string_view key) {
    const json::string* found = member(object, key).if_string();
    return found ? std::string_view(*found) : std::string_view();
}

const json::array& arrayAt(const json::value& object, std::string_view key) {
    static const json::array empty;
    const json::array* found = member(object, key).if_array();
    return found ? *found : empty;
}

std::optional<double> numberAt(const json::value& object, std::string_view key) {
    const auto number = member(object, key).try_to_number<double>();
    return number ? std::optional(*number) : std::nullopt;
}

std::optional<std::int64_t> integerAt(const json::value& object, std::string_view key) {
    const auto number = member(object, key).try_to_number<std::int64_t>();
    return number ? std::optional(*number) : std::nullopt;
}

std::optional<bool> boolAt(const json::value& object, std::string_view key) {
    const bool* found = member(object, key).if_bool();
    return found ? std::optional(*found) : std::nullopt;
}

} // namespace fusion
