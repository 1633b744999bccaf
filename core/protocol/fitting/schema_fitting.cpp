#include "core/protocol/fitting/schema_fitting.h"

#include "core/protocol/extras.h"
#include "core/text/text.h"

#include <QRegularExpression>

#include <algorithm>

namespace fusion {
namespace {

bool isAmong(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::contains(words, word);
}

/// Whether a pattern keeps to what all engines share: no Unicode classes, lookaround, back references or boundaries.
bool isPlainPattern(const json::value& pattern) {
    static const QRegularExpression beyond(R"(\\[pPbBk0-9]|\(\?[^:])");
    return pattern.is_string() && !toQString(pattern.get_string()).contains(beyond);
}

void addToDescription(json::object& schema, const json::object& constraints) {
    if (constraints.empty())
        return;
    json::value& description = schema["description"];
    json::string& text = description.is_string() ? description.get_string() : description.emplace_string();
    text.append(text.empty() ? "" : "\n\n").append(writeJson(constraints));
}

json::object intersection(json::object schema, const json::object& other) {
    json::value* required = schema.if_contains("required");
    const json::value* more = other.if_contains("required");
    if (required && required->is_array() && more && more->is_array()) {
        for (const json::value& name : more->get_array()) {
            if (!std::ranges::contains(required->get_array(), name))
                required->get_array().push_back(name);
        }
    }
    return merged(std::move(schema), other);
}

json::object withoutKeys(json::object schema, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys)
        schema.stable_erase(key);
    return schema;
}

const json::array& alternativesOf(const json::value& schema) {
    return arrayAt(schema, member(schema, "anyOf").is_array() ? "anyOf" : "oneOf");
}

/// Follows one schema's references, within limits that recursion exceeds.
class SchemaWalk {
public:
    explicit SchemaWalk(const json::value& root) : root_(root) {}

    bool failed() const { return failed_; }

    json::object asObject(const json::value& written, int depth) {
        const json::value schema = flattened(written, depth);
        json::object united = withoutKeys(schema.get_object(), {"anyOf", "oneOf", "enum", "const", "not"});
        json::object properties;
        json::array demands;
        for (const json::value& alternative : alternativesOf(schema)) {
            const json::value branch = asObject(alternative, depth + 1);
            for (const auto& [name, property] : without(member(branch, "properties"), {}))
                addAlternative(properties[name], property);
            demands.push_back(json::object{{"required", arrayAt(branch, "required")}});
        }
        if (demands.empty())
            return united;
        json::array required;
        std::ranges::copy_if(arrayAt(demands.front(), "required"), std::back_inserter(required), [&](const auto& name) {
            return std::ranges::all_of(
                demands, [&](const json::value& its) { return std::ranges::contains(arrayAt(its, "required"), name); });
        });
        addToDescription(united, {{"anyOf", demands}});
        return intersection(std::move(united), {{"properties", properties}, {"required", required}});
    }

    json::object asStrict(const json::value& written, int depth) {
        const json::value schema = flattened(written, depth);
        json::object strict;
        if (!alternativesOf(schema).empty()) {
            const json::object shared = withoutKeys(schema.get_object(), {"anyOf", "oneOf", "description", "title"});
            json::array branches;
            for (const json::value& branch : alternativesOf(schema))
                branches.push_back(asStrict(intersection(flattened(branch, depth + 1), shared), depth + 1));
            return merged({{"anyOf", std::move(branches)}},
                          without(json::object{{"description", member(schema, "description")}}, {}));
        }
        json::object constraints;
        for (const auto& [key, value] : schema.get_object()) {
            if (key == "properties") {
                json::object& properties = strict[key].emplace_object();
                for (const auto& [name, property] : without(value, {}))
                    properties[name] = asStrict(property, depth + 1);
            } else if (key == "items") {
                strict[key] = asStrict(value, depth + 1);
            } else if (!key.starts_with('$') && !isAmong(key, {"definitions", "additionalProperties"})) {
                (isStrictKeyword(key, value) ? strict : constraints)[key] = value;
            }
        }
        close(strict, schema);
        addToDescription(strict, constraints);
        return strict;
    }

private:
    /// With its own $ref and allOf written out.
    json::object flattened(const json::value& schema, int depth) {
        constexpr int deepest = 40;
        constexpr int mostNodes = 5000;
        if (!schema.is_object() || depth > deepest || ++nodes_ > mostNodes) {
            failed_ = true;
            return {};
        }
        json::object flat = withoutKeys(schema.get_object(), {"$ref", "allOf"});
        if (const std::string_view reference = stringAt(schema, "$ref"); !reference.empty()) {
            boost::system::error_code missing;
            const json::value* referred =
                reference.starts_with('#') ? root_.find_pointer(reference.substr(1), missing) : nullptr;
            flat = intersection(std::move(flat), flattened(referred ? *referred : json::value(), depth + 1));
        }
        for (const json::value& part : arrayAt(schema, "allOf"))
            flat = intersection(std::move(flat), flattened(part, depth + 1));
        return flat;
    }

    static void addAlternative(json::value& known, const json::value& property) {
        if (known.is_null() || known == property) {
            known = property;
            return;
        }
        const bool isUnion = member(known, "anyOf").is_array() && known.get_object().size() == 1;
        json::array all = isUnion ? arrayAt(known, "anyOf") : json::array(1, known);
        if (!std::ranges::contains(all, property))
            all.push_back(property);
        known = json::object{{"anyOf", std::move(all)}};
    }

    static bool isStrictKeyword(std::string_view key, const json::value& value) {
        if (key == "format")
            return value.is_string() && isAmong(value.get_string(), {"date-time", "time", "date", "duration", "email",
                                                                     "hostname", "uri", "ipv4", "ipv6", "uuid"});
        if (key == "enum")
            return value.is_array() && std::ranges::all_of(value.get_array(), &json::value::is_primitive);
        return isAmong(key, {"type", "title", "description", "default", "required"}) ||
               (key == "const" && value.is_primitive()) || (key == "pattern" && isPlainPattern(value)) ||
               (key == "minItems" && (value == 0 || value == 1));
    }

    /// An object may hold only the keys that it lists, so a map could only ever come back empty.
    void close(json::object& strict, const json::value& schema) {
        if (strict.contains("properties"))
            strict.emplace("type", "object");
        const auto mayBe = [&](const json::value& type) {
            return member(schema, "type") == type || std::ranges::contains(arrayAt(schema, "type"), type);
        };
        if (strict.contains("properties") || mayBe("object")) {
            const json::value& others = member(schema, "additionalProperties");
            const bool listsKeys = !without(member(schema, "properties"), {}).empty();
            failed_ = failed_ || !without(others, {}).empty() || member(schema, "patternProperties").is_object() ||
                      (!listsKeys && others != false);
            strict["additionalProperties"] = false;
        }
        failed_ = failed_ || (mayBe("array") && !strict.contains("items")) ||
                  !(strict.contains("type") || strict.contains("enum") || strict.contains("const"));
    }

    const json::value& root_;
    int nodes_ = 0;
    bool failed_ = false;
};

} // namespace

void removeRefusedKeywords(json::value& schema, const Dialect& dialect) {
    if (json::array* list = schema.if_array()) {
        for (json::value& item : *list)
            removeRefusedKeywords(item, dialect);
    }
    if (!schema.is_object())
        return;
    const auto refusesPattern = [&](const json::value& pattern) {
        return dialect.needs(Adjustment::NoPatterns) ||
               (dialect.needs(Adjustment::PlainPatterns) && !isPlainPattern(pattern));
    };
    json::object kept;
    json::object constraints;
    for (auto& field : schema.get_object()) {
        const std::string_view key = field.key();
        json::value& value = field.value();
        bool refused = dialect.keywords.contains(key) || (key == "pattern" && refusesPattern(value));
        if (value.is_object() && isAmong(key, {"properties", "patternProperties", "$defs", "definitions"})) {
            for (auto& entry : value.get_object()) {
                removeRefusedKeywords(entry.value(), dialect);
                refused = refused || (key == "patternProperties" && refusesPattern(json::value(entry.key())));
            }
        } else if (!isAmong(key, {"const", "enum", "default", "examples", "dependentRequired"})) {
            removeRefusedKeywords(value, dialect);
        }
        if (refused && key == "oneOf" && member(schema, "anyOf").is_null())
            kept["anyOf"] = std::move(value);
        else if (!refused || !key.starts_with('$'))
            (refused ? constraints : kept)[key] = value;
    }
    // It would forbid the keys that the patterns allowed.
    if (constraints.contains("patternProperties"))
        kept.stable_erase("additionalProperties");
    addToDescription(kept, constraints);
    schema = std::move(kept);
}

json::value objectSchema(const json::value& schema) {
    return SchemaWalk(schema).asObject(schema, 0);
}

std::optional<json::object> strictSchema(const json::value& schema) {
    SchemaWalk walk(schema);
    json::object strict = walk.asStrict(schema, 0);
    return walk.failed() ? std::nullopt : std::optional(std::move(strict));
}

} // namespace fusion
