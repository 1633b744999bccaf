#include "core/agents/contract/schema.h"

#include "core/agents/contract/schema_references.h"
#include "core/text/strings.h"
#include "core/text/text.h"

#include <QRegularExpression>

#include <regex>
#include <unordered_set>

namespace fusion {

/// Stands in for std::regex in jsoncons, which offers no other way to choose an engine. std::regex matches bytes
/// and not characters, and it recurses for each of them, so one long input would overflow the stack.
struct SchemaPattern {
    static constexpr int ECMAScript = 0;

    SchemaPattern(const std::string& pattern, int)
        : expression(toQString(pattern)
                         .replace(QRegularExpression(R"((?<!\\)((?:\\\\)*)\\u([[:xdigit:]]{4}))"), R"(\1\x{\2})")
                         .prepend("(*LIMIT_MATCH=5000000)")) {
        if (!expression.isValid())
            throw std::runtime_error(pattern + ": " + expression.errorString().toStdString());
    }

    QRegularExpression expression;
};

inline bool holdsSchemaPattern(const std::string& text, const SchemaPattern& pattern) {
    return pattern.expression.match(toQString(text)).hasMatch();
}

} // namespace fusion

namespace std { // NOLINT(bugprone-std-namespace-modification)
using fusion::holdsSchemaPattern;
using fusion::SchemaPattern;
} // namespace std

#define regex SchemaPattern
#define regex_search holdsSchemaPattern
#include <jsoncons/json.hpp>
#include <jsoncons_ext/jsonschema/jsonschema.hpp>
#undef regex
#undef regex_search

namespace fusion {
namespace {

/// The same for values that jsoncons takes for equal: it sorts keys, and 1 is 1.0.
std::size_t hashOfValue(const jsoncons::json& value) {
    std::size_t hash = value.size();
    if (value.is_string())
        return qHash(QByteArrayView(value.as_string_view()));
    if (value.is_number() || value.is_bool())
        return qHash(value.is_bool() ? static_cast<double>(value.as_bool()) : value.as_double());
    if (value.is_array()) {
        for (const jsoncons::json& item : value.array_range())
            hash = qHash(hashOfValue(item), hash);
    } else if (value.is_object()) {
        for (const auto& entry : value.object_range())
            hash = qHashMulti(hash, QByteArrayView(entry.key()), hashOfValue(entry.value()));
    }
    return hash;
}

} // namespace
} // namespace fusion

/// In place of the library's own, which compares each item with every other.
template <>
bool jsoncons::jsonschema::unique_items_validator<jsoncons::json>::array_has_unique_items(const jsoncons::json& a) {
    using Item = const jsoncons::json*;
    const auto hash = [](Item item) { return fusion::hashOfValue(*item); };
    const auto equal = [](Item one, Item other) { return *one == *other; };
    std::unordered_set<Item, decltype(hash), decltype(equal)> seen(a.size());
    return std::ranges::all_of(a.array_range(), [&](const jsoncons::json& item) { return seen.insert(&item).second; });
}

namespace fusion {
namespace {

namespace schemas = jsoncons::jsonschema;
constexpr std::size_t mostViolations = 5;
using CompiledSchema = schemas::json_schema<jsoncons::json>;

jsoncons::json inJsoncons(const json::value& value) {
    return jsoncons::json::parse(writeJson(value));
}

CompiledSchema compiled(const json::value& schema) {
    return schemas::make_json_schema(inJsoncons(schema));
}

/// With its causes. One of allOf says nothing by itself, so they stand for it.
void noteViolation(const schemas::validation_message& violation, std::vector<std::string>& found) {
    constexpr std::size_t longestViolation = 240;
    const std::string place = violation.instance_location().string();
    const std::string line = (place.empty() ? place : place + ": ") + violation.message();
    // The message may quote all of the value, and its end says what was wanted.
    std::string brief = line.size() <= longestViolation ? line
                                                        : std::format("{}…{}", firstBytes(line, longestViolation / 2),
                                                                      lastBytes(line, longestViolation / 2));
    brief += brief.ends_with('.') ? "" : ".";
    const bool hasCauses = violation.keyword() == "allOf" && !violation.details().empty();
    if (!hasCauses && found.size() < mostViolations && !std::ranges::contains(found, brief))
        found.push_back(std::move(brief));
    for (const schemas::validation_message& cause : violation.details())
        noteViolation(cause, found);
}

std::vector<std::string> violationsOf(const CompiledSchema& schema, const json::value& value) {
    std::vector<std::string> found;
    schema.validate(inJsoncons(value), [&](const schemas::validation_message& violation) {
        noteViolation(violation, found);
        return found.size() < mostViolations ? schemas::walk_result::advance : schemas::walk_result::abort;
    });
    return found;
}

} // namespace

std::optional<std::string> findSchemaFault(const json::value& schema) {
    if (!schema.is_object())
        return Text::tr("must be a JSON Schema, such as {\"type\": \"object\"}.");
    if (std::optional<std::string> fault = findReferenceFault(schema))
        return fault;
    std::vector<std::string> causes;
    try {
        static const CompiledSchema rules = compiled(json::object{{"$ref", schemas::schema_version::draft202012()}});
        const std::string_view draft = stringAt(schema, "$schema");
        if (draft.empty() || draft == schemas::schema_version::draft202012())
            causes = violationsOf(rules, schema);
        compiled(schema);
    } catch (const std::exception& failure) {
        causes.emplace_back(failure.what());
    }
    if (causes.empty())
        return std::nullopt;
    return Text::tr("is not a valid JSON Schema. %1").arg(joined(causes, " "));
}

std::vector<std::string> schemaViolations(const json::value& schema, const json::value& value) {
    try {
        return schema.is_null() ? std::vector<std::string>() : violationsOf(compiled(schema), value);
    } catch (const std::exception& failure) {
        return {failure.what()};
    }
}

} // namespace fusion
