#include "core/protocol/shapes.h"

#include "core/text/strings.h"
#include "core/text/text.h"

#include <algorithm>

namespace fusion {
namespace {

std::string_view placeIn(const json::value& row, Protocol protocol) {
    return stringAt(row, member(row, "any").is_null() ? nameOf(protocol) : "any");
}

/// Calls `visit` with each row whose field the extras hold, and with its value.
template <typename Visit>
void forEachSharedField(const Extras& extras, const Visit& visit) {
    if (extras.fields.empty())
        return;
    const json::value fields = extras.fields;
    for (const json::value& row : shapeTable("shared_fields")) {
        const std::string_view place = placeIn(row, extras.protocol);
        boost::system::error_code absent;
        const json::value* value = place.empty() ? nullptr : fields.find_pointer(place, absent);
        if (value && *value != member(row, "except"))
            visit(row, *value);
    }
}

} // namespace

const json::array& shapeTable(std::string_view name) {
    static const json::value shapes = parseJson(resourceText("protocol_shapes.json")).value();
    return shapes.at(name).as_array();
}

bool isListed(const json::array& patterns, std::string_view word) {
    return std::ranges::any_of(patterns,
                               [&](const json::value& pattern) { return matchesPattern(pattern.as_string(), word); });
}

Result<Extras> sharedFields(const Extras& extras, Protocol protocol, const std::string& modelName) {
    json::value carried = json::object();
    std::string unmet;
    forEachSharedField(extras, [&](const json::value& row, const json::value& value) {
        const std::string_view place = placeIn(row, protocol);
        const std::string_view onlyFrom = stringAt(row, "only_from");
        if (!place.empty() && (onlyFrom.empty() || onlyFrom == nameOf(extras.protocol)))
            carried.set_at_pointer(place, value);
        else if (member(row, "binding") == true)
            unmet = placeIn(row, extras.protocol).substr(1);
    });
    if (unmet.empty())
        return Extras{protocol, std::move(carried.get_object())};
    return std::unexpected(invalidRequest(
        Text::tr("%1 cannot be sent to %2, which speaks another protocol. Leave it out, or choose another model.")
            .arg(unmet, modelName),
        unmet));
}

Extras privacyFields(const Extras& extras) {
    json::value kept = json::object();
    forEachSharedField(extras, [&](const json::value& row, const json::value& value) {
        if (member(row, "every_call") == true)
            kept.set_at_pointer(placeIn(row, extras.protocol), value);
    });
    return {extras.protocol, std::move(kept.get_object())};
}

} // namespace fusion
