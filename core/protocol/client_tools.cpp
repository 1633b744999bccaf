#include "core/protocol/client_tools.h"

#include "core/protocol/extras.h"
#include "core/protocol/shapes.h"
#include "core/text/strings.h"

#include <algorithm>

namespace fusion {
namespace {

template <typename Test>
const json::value& findClientTool(const Test& test) {
    static const json::array rows = parseJson(resourceText("client_tools.json")).value().as_array();
    static const json::value none;
    const auto* found = std::ranges::find_if(rows, test);
    return found == rows.end() ? none : *found;
}

/// A provider can run some of these tools itself. The tool and its calls then say so.
bool runsInClient(const json::value& row, const json::value& object) {
    return std::ranges::all_of(without(member(row, "only_if"), {}), [&](const auto& condition) {
        boost::system::error_code absent;
        const json::value* value = object.find_pointer(condition.key(), absent);
        return std::ranges::contains(condition.value().as_array(), value ? *value : json::value(""));
    });
}

} // namespace

const json::value& clientToolRow(const Tool& tool) {
    return findClientTool([&](const json::value& row) {
        return tool.kind == Tool::Kind::ServerSide && stringAt(row, "protocol") == nameOf(tool.extras.protocol) &&
               isListed(arrayAt(row, "types"), extraText(tool.extras, "type")) && runsInClient(row, tool.extras.fields);
    });
}

const json::value& clientToolOfCall(const json::value& item) {
    const std::string_view type = stringAt(item, "type");
    return findClientTool([&](const json::value& row) {
        return !type.empty() && stringAt(member(row, "call"), "type") == type && runsInClient(row, item);
    });
}

const json::value& clientToolOfResult(std::string_view itemType) {
    return findClientTool([&](const json::value& row) { return member(row, "result") == json::value(itemType); });
}

const json::value& clientToolNamed(std::string_view name) {
    return findClientTool([&](const json::value& row) { return member(row, "name") == json::value(name); });
}

} // namespace fusion
